//! The ways of drawing a quad.

use crate::model::Blend;
use std::collections::HashMap;

/// Where the shaders expect a picture's texture.
pub(super) const TEXTURE_BINDING: u32 = 0;
/// Where the shaders expect a picture's sampler.
pub(super) const SAMPLER_BINDING: u32 = 1;

/// A way to fill in a quad. Each is a fragment function of `shaders/quad.wgsl` or `shaders/layer.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Brush {
    /// Draws a picture as it is.
    Copy,
    /// Draws a picture times a colour.
    Tinted,
    /// Draws one frame of a sheet, and takes nothing from the next.
    Framed,
    /// Draws a picture that fades out wherever its successor does not cover it.
    GivingWay,
    /// Draws a plain colour.
    Fill,
    /// Draws a rounded rectangle, or its outline.
    Shape,
    /// Draws a picture with smooth edges, a saturation, and perhaps a wipe that travels.
    Cut,
    /// The same, through a mask in place of the wipe.
    Masked,
}

/// What is made of a quad's colour and of the one under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Blending {
    Replace,
    /// For `Multiply` this is whole only over what is opaque. Elsewhere `Underlay` must follow.
    Mix(Blend),
    /// The quad shows only as far as what is there is clear.
    Underlay,
}

impl Blending {
    pub const NORMAL: Self = Self::Mix(Blend::Normal);

    fn state(self) -> Option<wgpu::BlendState> {
        use wgpu::BlendFactor::{Dst, One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Zero};
        let sum = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        let over = sum(One, OneMinusSrcAlpha);

        let [color, alpha] = match self {
            Self::Replace => return None,
            Self::Mix(Blend::Normal) => [over; 2],
            Self::Mix(Blend::Add) => [sum(One, One), over],
            Self::Mix(Blend::Screen) => [sum(One, OneMinusSrc), over],
            Self::Mix(Blend::Multiply) => [sum(Dst, OneMinusSrcAlpha), sum(Zero, One)],
            Self::Underlay => [sum(OneMinusDstAlpha, One); 2],
        };
        Some(wgpu::BlendState { color, alpha })
    }
}

/// All that tells one pipeline from another, but for its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub brush: Brush,
    pub blending: Blending,
}

impl Style {
    /// The styles that any content may need.
    pub fn common() -> Vec<Self> {
        let blended = Brush::COMMON.map(|brush| Self { brush, blending: Blending::NORMAL });
        [Self { brush: Brush::Copy, blending: Blending::Replace }].into_iter().chain(blended).collect()
    }

    /// The styles that a layer with this blend may need.
    pub fn of_layers(blend: Blend) -> [Self; 5] {
        let brushes = [Brush::Copy, Brush::Tinted, Brush::Fill, Brush::Cut, Brush::Masked];
        brushes.map(|brush| Self { brush, blending: Blending::Mix(blend) })
    }
}

impl Brush {
    /// The brushes of `shaders/quad.wgsl`, which any content may need.
    const COMMON: [Self; 6] = [Self::Copy, Self::Tinted, Self::Framed, Self::GivingWay, Self::Fill, Self::Shape];

    fn fragment_function(self) -> &'static str {
        match self {
            Self::Copy => "copy",
            Self::Tinted => "tinted",
            Self::Framed => "framed",
            Self::GivingWay => "giving_way",
            Self::Fill => "fill",
            Self::Shape => "shape",
            Self::Cut => "cut",
            Self::Masked => "masked",
        }
    }

    fn texture_count(self) -> usize {
        match self {
            Self::Fill | Self::Shape => 0,
            Self::Copy | Self::Tinted | Self::Framed | Self::Cut => 1,
            Self::GivingWay | Self::Masked => 2,
        }
    }
}

/// The arguments of the shaders' vertex functions, which say what each means. `shaders/quad.wgsl` takes the first five.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    pub position: [f32; 2],
    pub at: [f32; 2],
    pub colour: [f32; 4],
    pub measures: [f32; 4],
    pub sweep: f32,
    pub inside: [f32; 4],
    pub greying: [f32; 4],
    pub stencil: [f32; 4],
    pub channel: [f32; 4],
}

impl Vertex {
    const ATTRIBUTES: [wgpu::VertexAttribute; 9] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4, 4 => Float32,
        5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4,
    ];

    const BUFFER_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &Self::ATTRIBUTES,
    };
}

/// A pipeline for each style and format of target, made when it is first needed.
pub(super) struct Pipelines {
    pub picture_layout: wgpu::BindGroupLayout,
    quad_shader: wgpu::ShaderModule,
    /// Most content never needs it.
    layer_shader: Option<wgpu::ShaderModule>,
    made: HashMap<(Style, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            picture_layout: new_picture_layout(device),
            quad_shader: device.create_shader_module(wgpu::include_wgsl!("../../shaders/quad.wgsl")),
            layer_shader: None,
            made: HashMap::new(),
        }
    }

    pub fn has(&self, style: Style, format: wgpu::TextureFormat) -> bool {
        self.made.contains_key(&(style, format))
    }

    pub fn get(&mut self, device: &wgpu::Device, style: Style, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        let new_layer_shader = || device.create_shader_module(wgpu::include_wgsl!("../../shaders/layer.wgsl"));
        let is_common = Brush::COMMON.contains(&style.brush);
        let shader = if is_common { &self.quad_shader } else { self.layer_shader.get_or_insert_with(new_layer_shader) };

        let make = || new_pipeline(device, shader, &self.picture_layout, style, format);
        self.made.entry((style, format)).or_insert_with(make)
    }
}

fn new_picture_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

    let visibility = wgpu::ShaderStages::FRAGMENT;
    let entries = &[
        wgpu::BindGroupLayoutEntry { binding: TEXTURE_BINDING, visibility, ty: texture, count: None },
        wgpu::BindGroupLayoutEntry { binding: SAMPLER_BINDING, visibility, ty: sampler, count: None },
    ];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn new_pipeline(
    device: &wgpu::Device,
    shader: &wgpu::ShaderModule,
    picture_layout: &wgpu::BindGroupLayout,
    Style { brush, blending }: Style,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let bind_group_layouts = &vec![Some(picture_layout); brush.texture_count()];
    let layout =
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let target = wgpu::ColorTargetState { format, blend: blending.state(), write_mask: wgpu::ColorWrites::ALL };

    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(brush.fragment_function()),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: shader,
            entry_point: Some("corner"),
            compilation_options: Default::default(),
            buffers: &[Some(Vertex::BUFFER_LAYOUT)],
        },
        fragment: Some(wgpu::FragmentState {
            module: shader,
            entry_point: Some(brush.fragment_function()),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
