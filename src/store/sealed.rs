//! Stored JSON: it begins with its format, and ends with a checksum of all the rest.

use std::fmt::Display;
use std::io::Read;
use std::path::{Component, Path};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(super) use super::digest::{digest, open};
use crate::input::{Error, Result, check_format};

const CHECKSUM: &str = "checksum";

/// Whether a name from a record stays within its folder.
pub(super) fn is_inside(name: &str) -> bool {
    !name.is_empty()
        && Path::new(name).components().all(|step| matches!(step, Component::Normal(_)))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(|error| Error::cannot_read(path, error))?;
    Ok(bytes)
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::refusal(format!("{} is damaged: {cause}", path.display()))
}

pub(super) fn mismatched(path: &Path) -> Error {
    damaged(path, "it does not match its checksum")
}

/// Reads JSON that has a `format`, which is checked before anything else is.
pub(super) fn parse<T: DeserializeOwned>(path: &Path, json: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: i64,
    }
    let header: Header = serde_json::from_slice(json).map_err(|error| damaged(path, error))?;
    check_format(header.format).map_err(|error| error.within(path.display()))?;
    serde_json::from_slice(json).map_err(|error| damaged(path, error))
}

pub(crate) fn seal(record: &impl Serialize) -> Value {
    let mut json = serde_json::json!(record);
    json[CHECKSUM] = digest(json.to_string().as_bytes()).into();
    json
}

pub(super) fn unseal<T: DeserializeOwned>(path: &Path, json: &[u8]) -> Result<T> {
    let mut keys: Map<String, Value> = parse(path, json)?;
    let checksum = keys.shift_remove(CHECKSUM).unwrap_or_default();
    if checksum != digest(Value::Object(keys).to_string().as_bytes()) {
        return Err(mismatched(path));
    }
    parse(path, json)
}

pub(crate) fn read_sealed<T: DeserializeOwned>(path: &Path) -> Result<T> {
    unseal(path, &read(path)?)
}
