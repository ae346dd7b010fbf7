//! Finding a GPU.

use crate::source::{Code, Problem, without_panic};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};
use std::thread::JoinHandle;

pub(crate) struct Gpu {
    pub(super) instance: wgpu::Instance,
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first thing that went wrong with the device, after which it is of no use.
    fault: Arc<OnceLock<String>>,
}

/// Outside a browser wgpu's futures are ready at once, so no runtime is needed.
fn ready<T>(future: impl Future<Output = T>) -> T {
    let mut future = std::pin::pin!(future);
    loop {
        match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => return value,
            Poll::Pending => std::thread::yield_now(),
        }
    }
}

pub(super) fn no_gpu(cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::NoGpu, format!("no GPU can draw here: {cause}"))
        .cure("install the graphics driver, or a software one: `mesa-vulkan-drivers` on Debian and Ubuntu")
}

pub(super) fn failed(cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::NoGpu, format!("the GPU failed: {cause}"))
        .cure("try again; if it keeps failing, use a smaller size or update the graphics driver")
}

impl Gpu {
    /// The backends to try, in turn. Merely starting OpenGL takes longer than a first frame on any of the others.
    pub(super) fn backends() -> Vec<wgpu::Backends> {
        wgpu::Backends::from_env().map_or_else(
            || vec![wgpu::Backends::VULKAN, wgpu::Backends::DX12 | wgpu::Backends::METAL, wgpu::Backends::GL],
            |chosen| vec![chosen],
        )
    }

    pub(super) fn instance(backends: wgpu::Backends, descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty().with_env(),
            ..descriptor
        })
    }

    /// Any GPU; a window may turn out to need another.
    fn find() -> Result<Self, Problem> {
        let instance = |backends| Self::instance(backends, wgpu::InstanceDescriptor::new_without_display_handle());
        Self::backends()
            .into_iter()
            .find_map(|backends| Self::on(instance(backends), None))
            .ok_or_else(|| no_gpu("no adapter was found"))
    }

    pub(super) fn on(instance: wgpu::Instance, compatible_surface: Option<&wgpu::Surface>) -> Option<Self> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        let adapter = ready(instance.request_adapter(&wgpu::RequestAdapterOptions {
            compatible_surface,
            power_preference,
            ..Default::default()
        }))
        .ok()?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            // Small blocks, so that a picture's memory is given back with the picture.
            memory_hints: wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 },
            ..Default::default()
        };
        let (device, queue) = ready(adapter.request_device(&descriptor)).ok()?;
        // By default wgpu panics at any error, running out of memory included.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, words| drop(on_loss.set(words)));
        Some(Self { instance, adapter, device, queue, fault })
    }

    pub fn name(&self) -> String {
        let about = self.adapter.get_info();
        format!("{} ({})", about.name, about.backend)
    }

    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn health(&self) -> Result<(), Problem> {
        self.fault.get().map_or(Ok(()), |fault| Err(failed(fault)))
    }

    pub(super) fn wait_for(&self, work: wgpu::SubmissionIndex) -> Result<(), Problem> {
        self.health()?;
        // wgpu panics if the device is lost during the wait.
        match without_panic(|| self.device.poll(wgpu::PollType::Wait { submission_index: Some(work), timeout: None })) {
            Some(Ok(_)) => {}
            _ => drop(self.fault.set("it stopped answering".into())),
        }
        self.health()
    }
}

/// A GPU being looked for on another thread, since that takes longer than anything else at the start.
pub(crate) struct GpuSearch(Option<JoinHandle<Result<Gpu, Problem>>>);

impl GpuSearch {
    pub fn begin() -> Self {
        Self(Some(std::thread::spawn(Gpu::find)))
    }

    pub fn finish(mut self) -> Result<Gpu, Problem> {
        self.0.take().and_then(|search| search.join().ok()).unwrap_or_else(|| Err(no_gpu("its driver failed to start")))
    }
}

impl Drop for GpuSearch {
    /// A driver that is still starting may crash if the process exits under it.
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}
