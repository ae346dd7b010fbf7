//! Which of the ways to reach a GPU to try, and in what order.

use std::path::Path;

/// The backends that have not been given up, the best first.
pub(crate) struct Backends(Vec<wgpu::Backends>);

/// A GPU that has been found, and not started yet.
pub(super) struct Candidate {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    /// There is one if a window was asked for.
    pub surface: Option<wgpu::Surface<'static>>,
}

impl Backends {
    /// Merely starting OpenGL takes longer than a first frame on any of the others.
    pub fn all() -> Self {
        Self(match wgpu::Backends::from_env() {
            Some(chosen) => vec![chosen],
            None => vec![wgpu::Backends::VULKAN, wgpu::Backends::DX12 | wgpu::Backends::METAL, wgpu::Backends::GL],
        })
    }

    pub(super) fn give_up(&mut self, backend: wgpu::Backend) {
        for backends in &mut self.0 {
            backends.remove(backend.into());
        }
    }

    /// Each backend is started only once those before it have been passed over.
    pub(super) fn candidates(
        &self,
        find: impl FnMut(wgpu::Backends) -> Option<Candidate>,
    ) -> impl Iterator<Item = Candidate> {
        let may_have_hardware = may_have_hardware();
        let mut has_found_software = false;
        let is_last_resort = move |candidate: &Candidate| {
            let info = candidate.adapter.get_info();
            // Wine builds its Direct3D on Vulkan, and calls it hardware whatever that is.
            let is_disguised = has_found_software && info.backend == wgpu::Backend::Dx12;
            let is_software = info.device_type == wgpu::DeviceType::Cpu || is_disguised;
            has_found_software |= is_software;
            is_software && may_have_hardware
        };
        put_last(self.0.iter().copied().filter_map(find), is_last_resort)
    }
}

impl Candidate {
    pub fn find(instance: wgpu::Instance, surface: Option<wgpu::Surface<'static>>) -> Option<Self> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface.as_ref(),
            power_preference,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).ok()?;
        Some(Self { instance, adapter, surface })
    }
}

pub(super) fn new_instance(backends: wgpu::Backends, descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty().with_env();
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..descriptor })
}

/// Linux tells this at once, which spares a machine without a GPU the search for one.
pub(crate) fn may_have_hardware() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| Path::new(path).exists())
}

/// The same items, with some put last. None is taken from `items` before it is needed.
fn put_last<T>(items: impl Iterator<Item = T>, mut is_last: impl FnMut(&T) -> bool) -> impl Iterator<Item = T> {
    let mut items = items.fuse();
    let mut put_off = std::collections::VecDeque::new();
    std::iter::from_fn(move || {
        for item in items.by_ref() {
            if !is_last(&item) {
                return Some(item);
            }
            put_off.push_back(item);
        }
        put_off.pop_front()
    })
}

#[cfg(test)]
mod tests {
    use super::put_last;

    fn is_software(name: &&str) -> bool {
        name.starts_with("software")
    }

    #[test]
    fn software_comes_after_all_hardware_in_its_own_order() {
        let found = ["software Vulkan", "software DX12", "OpenGL"];
        assert_eq!(Vec::from_iter(put_last(found.into_iter(), is_software)), ["OpenGL", found[0], found[1]]);
    }

    #[test]
    fn no_backend_is_started_after_one_that_has_hardware() {
        let found = std::iter::once("Vulkan").chain(std::iter::from_fn(|| panic!("OpenGL was started")));
        assert_eq!(put_last(found, is_software).next(), Some("Vulkan"));
    }
}
