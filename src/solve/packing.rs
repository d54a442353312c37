//! The bytes of `policy.bin` and of saved work: lists of numbers, each after its length.

use bytemuck::Pod;

use crate::input::{Error, Result};

const _: () = assert!(cfg!(target_endian = "little"), "stored numbers are little-endian");

/// Lists of numbers as bytes, each after its length.
#[derive(Default)]
pub(crate) struct Packer(pub Vec<u8>);

impl Packer {
    #[must_use]
    pub fn with<T: Pod>(mut self, list: &[T]) -> Self {
        self.0.extend((size_of_val(list) as u64).to_le_bytes());
        self.0.extend_from_slice(bytemuck::cast_slice(list));
        self
    }
}

/// Reads what a [`Packer`] wrote.
pub(crate) struct Unpacker<'a>(pub &'a [u8]);

impl<'a> Unpacker<'a> {
    pub fn misfit() -> Error {
        Error::refusal("its data does not fit its rules")
    }

    /// The next list, without a copy of it.
    pub fn items<T: Pod>(&mut self) -> Result<impl ExactSizeIterator<Item = T> + use<'a, T>> {
        let (length, rest) = self.0.split_first_chunk().ok_or_else(Self::misfit)?;
        let (list, rest) =
            rest.split_at_checked(u64::from_le_bytes(*length) as usize).ok_or_else(Self::misfit)?;
        self.0 = rest;
        if list.len() % size_of::<T>() == 0 {
            Ok(list.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned))
        } else {
            Err(Self::misfit())
        }
    }

    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>> {
        Ok(self.items()?.collect())
    }

    pub fn list_of<T: Pod>(&mut self, length: usize) -> Result<Vec<T>> {
        Some(self.list()?).filter(|list| list.len() == length).ok_or_else(Self::misfit)
    }
}
