//! The ways of drawing a quad.

use std::collections::HashMap;

/// Where `shaders/quad.wgsl` expects a picture's texture.
pub(super) const TEXTURE_BINDING: u32 = 0;
/// Where `shaders/quad.wgsl` expects a picture's sampler.
pub(super) const SAMPLER_BINDING: u32 = 1;

/// A way to fill in a quad. Each is a fragment function of `shaders/quad.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Brush {
    /// Draws a picture that is opaque and untinted, with no blending.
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
}

impl Brush {
    pub const ALL: [Self; 6] = [Self::Copy, Self::Tinted, Self::Framed, Self::GivingWay, Self::Fill, Self::Shape];

    fn fragment_function(self) -> &'static str {
        match self {
            Self::Copy => "copy",
            Self::Tinted => "tinted",
            Self::Framed => "framed",
            Self::GivingWay => "giving_way",
            Self::Fill => "fill",
            Self::Shape => "shape",
        }
    }

    fn texture_count(self) -> usize {
        match self {
            Self::Fill | Self::Shape => 0,
            Self::Copy | Self::Tinted | Self::Framed => 1,
            Self::GivingWay => 2,
        }
    }

    fn blend_state(self) -> Option<wgpu::BlendState> {
        match self {
            Self::Copy => None,
            _ => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        }
    }
}

/// The arguments of the vertex function in `shaders/quad.wgsl`, which says what each means.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    pub position: [f32; 2],
    pub at: [f32; 2],
    pub colour: [f32; 4],
    pub measures: [f32; 4],
    pub sweep: f32,
}

impl Vertex {
    const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4, 4 => Float32];

    const BUFFER_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &Self::ATTRIBUTES,
    };
}

/// A pipeline for each brush and format of target, made when it is first needed.
pub(super) struct Pipelines {
    pub picture_layout: wgpu::BindGroupLayout,
    shader: wgpu::ShaderModule,
    made: HashMap<(Brush, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            picture_layout: new_picture_layout(device),
            shader: device.create_shader_module(wgpu::include_wgsl!("../../shaders/quad.wgsl")),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, device: &wgpu::Device, brush: Brush, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        let make = || new_pipeline(device, &self.shader, &self.picture_layout, brush, format);
        self.made.entry((brush, format)).or_insert_with(make)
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
    brush: Brush,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let bind_group_layouts = &vec![Some(picture_layout); brush.texture_count()];
    let layout =
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let target = wgpu::ColorTargetState { format, blend: brush.blend_state(), write_mask: wgpu::ColorWrites::ALL };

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
