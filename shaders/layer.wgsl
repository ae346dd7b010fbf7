// The pieces of layers that need more than `quad.wgsl` does: a smooth edge, a saturation or a stencil.
// Colours are sRGB-encoded and premultiplied.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    // The least and the greatest UV that may be sampled.
    @location(2) bounds: vec4f,
    // For a wipe, 1 if its edge is round and 0 if it is straight.
    @location(3) roundness: f32,
    // How many pixels inside the left, right, top and bottom edges this lies.
    @location(4) inside: vec4f,
    // What red, green and blue each add to all three; and the saturation, which is what each keeps of itself.
    @location(5) greying: vec4f,
    // The point of the stencil's pattern; then the gain and the offset that make an opacity of the pattern.
    @location(6) stencil: vec4f,
    // For a mask, 1 in the channel that is its pattern.
    @location(7) channel: vec4f,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@group(1) @binding(0) var mask: texture_2d<f32>;
@group(1) @binding(1) var mask_filtering: sampler;

@vertex
fn corner(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) colour: vec4f,
    @location(3) bounds: vec4f,
    @location(4) roundness: f32,
    @location(5) inside: vec4f,
    @location(6) greying: vec4f,
    @location(7) stencil: vec4f,
    @location(8) channel: vec4f,
) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), uv, colour, bounds, roundness, inside, greying, stencil, channel);
}

fn mixed(in: Corner, pattern: f32) -> vec4f {
    let texel = textureSample(picture, filtering, clamp(in.uv, in.bounds.xy, in.bounds.zw));
    let saturated = texel.rgb * in.greying.a + dot(texel.rgb, in.greying.rgb);

    // What one edge leaves of the pixel, less what the opposite one takes: right for a layer thinner than a pixel too.
    let left_by_edges = saturate(in.inside + 0.5);
    let covered = max(left_by_edges.xz + left_by_edges.yw - 1.0, vec2f(0.0));
    let opacity = covered.x * covered.y * saturate(pattern * in.stencil.z + in.stencil.w);

    return vec4f(clamp(saturated, vec3f(0.0), texel.aaa), texel.a) * in.colour * opacity;
}

// The pattern's point is the share of its way that a wipe's edge must travel to get here.
@fragment
fn cut(in: Corner) -> @location(0) vec4f {
    let way = mix(in.stencil.x, length(in.stencil.xy), in.roundness);
    return mixed(in, saturate(1.0 - way));
}

@fragment
fn masked(in: Corner) -> @location(0) vec4f {
    return mixed(in, dot(textureSample(mask, mask_filtering, in.stencil.xy), in.channel));
}
