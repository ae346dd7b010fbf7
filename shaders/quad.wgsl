// Everything on screen is a quad. Colours are sRGB-encoded and premultiplied, as in a paint program.
//
// `copy`, `tinted` and `fill` draw nearly every pixel, and are kept to what Mesa's software rasteriser has a fast
// path for: a sample straight from the `xy` of a vec4, at most a product, and no flat input.

struct Corner {
    @builtin(position) position: vec4f,
    // In a picture, its UV; in a shape, pixels from its centre.
    @location(0) at: vec4f,
    @location(1) colour: vec4f,
    // In a picture, the least and the greatest UV; in a shape, its half size, radius and outline; in a picture
    // that gives way, the factor and the offset that make its UV the successor's.
    @location(2) measures: vec4f,
    // In a shape, how much of it shows; in a picture that gives way, the successor's opacity.
    @location(3) sweep: f32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@group(1) @binding(0) var successor: texture_2d<f32>;
@group(1) @binding(1) var successor_filtering: sampler;

const TAU = 6.2831853;

@vertex
fn corner(
    @location(0) position: vec2f,
    @location(1) at: vec2f,
    @location(2) colour: vec4f,
    @location(3) measures: vec4f,
    @location(4) sweep: f32,
) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), vec4f(at, 0.0, 0.0), colour, measures, sweep);
}

@fragment
fn copy(in: Corner) -> @location(0) vec4f {
    return textureSample(picture, filtering, in.at.xy);
}

@fragment
fn tinted(in: Corner) -> @location(0) vec4f {
    return textureSample(picture, filtering, in.at.xy) * in.colour;
}

// One frame of a sheet, which must take nothing from the next.
@fragment
fn framed(in: Corner) -> @location(0) vec4f {
    return textureSample(picture, filtering, clamp(in.at.xy, in.measures.xy, in.measures.zw)) * in.colour;
}

// So much of a picture that `1 - opacity` of it is left, once its successor has been blended over it.
@fragment
fn giving_way(in: Corner) -> @location(0) vec4f {
    let at = in.at.xy * in.measures.xy + in.measures.zw;
    let is_covered = all(at >= vec2f(0.0)) && all(at <= vec2f(1.0));
    let cover = select(0.0, textureSample(successor, successor_filtering, at).a, is_covered);
    let share = (1.0 - in.sweep) / max(1.0 - in.sweep * cover, 1e-6);
    return textureSample(picture, filtering, in.at.xy) * in.colour * share;
}

@fragment
fn fill(in: Corner) -> @location(0) vec4f {
    return in.colour;
}

@fragment
fn shape(in: Corner) -> @location(0) vec4f {
    let radius = in.measures.z;
    let outline = in.measures.w;
    let beyond = abs(in.at.xy) - in.measures.xy + radius;
    var distance = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    if outline > 0.0 {
        distance = abs(distance + outline / 2.0) - outline / 2.0;
    }
    if in.sweep < 0.9999 {
        let turned = fract(atan2(in.at.x, -in.at.y) / TAU);
        distance = max(distance, (turned - in.sweep) * TAU * length(in.at.xy));
    }
    return in.colour * clamp(0.5 - distance, 0.0, 1.0);
}
