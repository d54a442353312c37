//! Results are handed round, so what they record must mean the same on another machine, and
//! must not say where the user keeps their files.

use std::path::{Component, Path, PathBuf};

/// The way from the folder `from` to `path`. There is none if it would lead through the root or
/// into the home folder, and so spell out the user's name or the layout of their disk.
pub(crate) fn relative_path(path: &Path, from: &Path) -> Option<PathBuf> {
    // The last name may be a link, or may not exist yet.
    let real = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let folder = path.ancestors().skip(usize::from(!path.is_dir())).find(|p| p.exists())?;
        Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?))
    };
    let (path, from) = (real(path)?, real(from)?);
    let shared = from.ancestors().find(|folder| path.starts_with(folder))?;
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    let enters_home = home.is_some_and(|home| path.starts_with(&home) && !shared.starts_with(home));
    if shared.parent().is_none() || enters_home {
        return None;
    }
    let up = from.strip_prefix(shared).ok()?.components().map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(path.strip_prefix(shared).ok()?.components()).collect();
    Some(if way.as_os_str().is_empty() { ".".into() } else { way })
}

/// What a result calls a file: its path from the `base` folder, or else its name alone.
pub(crate) fn recorded_name(path: &Path, base: &Path) -> String {
    let shown = match path.strip_prefix(base).unwrap_or(path) {
        inside if inside.is_relative() => Some(inside.into()),
        _ => relative_path(path, &base.join(".")).or_else(|| path.file_name().map(PathBuf::from)),
    };
    shown.as_deref().unwrap_or(path).display().to_string()
}

/// Seeds in JSON. Many readers hold a number as a double, so a seed above 2⁵³ is written as text.
pub(crate) mod seed {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_json::Value;

    pub fn to_json(seed: u64) -> Value {
        if seed < 1 << 53 { seed.into() } else { seed.to_string().into() }
    }

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        to_json(*seed).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let seed = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        seed.ok_or_else(|| D::Error::custom(format!("{value} is not a seed")))
    }
}
