//! The ways of drawing a quad.

use std::collections::HashMap;

/// Each is a fragment function of `shaders/quad.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Brush {
    Copy,
    Tinted,
    Framed,
    Fill,
    Shape,
}

impl Brush {
    pub const ALL: [Self; 5] = [Self::Copy, Self::Tinted, Self::Framed, Self::Fill, Self::Shape];
}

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
}

pub(super) struct Pipelines {
    pub picture_layout: wgpu::BindGroupLayout,
    shader: wgpu::ShaderModule,
    made: HashMap<(Brush, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entries = &[entry(0, texture), entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering))];
        let picture_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        Self {
            picture_layout,
            shader: device.create_shader_module(wgpu::include_wgsl!("../../shaders/quad.wgsl")),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, device: &wgpu::Device, brush: Brush, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        self.made.entry((brush, format)).or_insert_with(|| {
            let (function, textured) = match brush {
                Brush::Copy => ("copy", true),
                Brush::Tinted => ("tinted", true),
                Brush::Framed => ("framed", true),
                Brush::Fill => ("fill", false),
                Brush::Shape => ("shape", false),
            };
            let bind_group_layouts = &[Some(&self.picture_layout)][..usize::from(textured)];
            let blend = (brush != Brush::Copy).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(function),
                layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts,
                    ..Default::default()
                })),
                vertex: wgpu::VertexState {
                    module: &self.shader,
                    entry_point: Some("corner"),
                    compilation_options: Default::default(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride: size_of::<Vertex>() as u64,
                        step_mode: wgpu::VertexStepMode::Vertex,
                        attributes: &Vertex::ATTRIBUTES,
                    })],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.shader,
                    entry_point: Some(function),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}
