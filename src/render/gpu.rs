//! Finding a GPU, and noticing when it fails.

use super::backends::{Backends, Candidate, new_instance};
use crate::media::{Task, no_waker};
use crate::source::{Code, Problem, without_panic};
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

/// GPU memory is taken in small blocks, so that a picture's memory is given back with the picture.
const MEMORY_BLOCK_BYTES: u64 = 4 << 20;

/// A device that can draw, with what wgpu needs to reach it.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub(super) instance: wgpu::Instance,
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first thing that went wrong with the device, after which it is of no use.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Finds a GPU with no regard to a window, which may turn out to need another.
    fn find_any() -> Result<Self, Problem> {
        let find = |backends| {
            Candidate::find(new_instance(backends, wgpu::InstanceDescriptor::new_without_display_handle()), None)
        };
        let opened = Backends::all().candidates(find).find_map(|found| Self::open(found.instance, found.adapter));
        opened.ok_or_else(|| no_gpu("no adapter was found"))
    }

    pub(super) fn open(instance: wgpu::Instance, adapter: wgpu::Adapter) -> Option<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: MEMORY_BLOCK_BYTES..MEMORY_BLOCK_BYTES,
            },
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).ok()?;

        let fault = record_first_fault(&device);
        Some(Self { instance, adapter, device, queue, fault })
    }

    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    pub(super) fn is_opengl(&self) -> bool {
        self.adapter.get_info().backend == wgpu::Backend::Gl
    }

    /// The most pixels that a texture may have along a side.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Fails once anything has gone wrong with the device.
    pub fn health(&self) -> Result<(), Problem> {
        match self.fault.get() {
            Some(fault) => Err(gpu_failed(fault)),
            None => Ok(()),
        }
    }

    /// For a GPU that has failed again and again.
    pub fn lasting_fault(&self) -> Problem {
        let cause = self.fault.get().map_or("it does not reach the window", |fault| fault.trim());
        gpu_failed(format!("{}: {cause}", self.name()))
    }

    pub fn give_up_backend(&self, backends: &mut Backends) {
        backends.give_up(self.adapter.get_info().backend);
    }

    pub(super) fn new_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub(super) fn new_texture(
        &self,
        [width, height]: [u32; 2],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub(super) fn wait_for(&self, submission: wgpu::SubmissionIndex) -> Result<(), Problem> {
        self.health()?;

        // wgpu panics if the device is lost during the wait.
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        let outcome = without_panic(|| self.device.poll(wait));
        if !matches!(outcome, Some(Ok(_))) {
            self.fault.get_or_init(|| "it stopped answering".into());
        }
        self.health()
    }
}

/// Takes the place of wgpu's own handler, which panics at any error, running out of memory included.
fn record_first_fault(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let fault = Arc::new(OnceLock::new());

    let fault_on_error = fault.clone();
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
        fault_on_error.get_or_init(|| error.to_string());
    }));

    let fault_on_loss = fault.clone();
    device.set_device_lost_callback(move |_, message| {
        fault_on_loss.get_or_init(|| message);
    });
    fault
}

pub(super) fn no_gpu(cause: impl Display) -> Problem {
    Problem::error(Code::NoGpu, format!("no GPU can draw here: {cause}"))
        .cure("install the graphics driver, or a software one: `mesa-vulkan-drivers` on Debian and Ubuntu")
}

pub(super) fn gpu_failed(cause: impl Display) -> Problem {
    Problem::error(Code::NoGpu, format!("the GPU failed: {cause}"))
        .cure("try again; if it keeps failing, use a smaller size or update the graphics driver")
}

/// A GPU being looked for on another thread, since that takes longer than anything else at the start.
pub(crate) struct GpuSearch(Task<Result<Gpu, Problem>>);

impl GpuSearch {
    pub fn begin() -> Self {
        Self(Task::spawn(&no_waker(), Gpu::find_any))
    }

    pub fn finish(self) -> Result<Gpu, Problem> {
        self.0.finish().unwrap_or_else(|| Err(driver_failure()))
    }
}

pub(crate) fn driver_failure() -> Problem {
    no_gpu("its driver failed")
}
