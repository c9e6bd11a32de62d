//! An MSIX: a zip archive with an `AppxManifest.xml`, and its certificate and dependencies beside it.

use std::error::Error;
use std::path::{Path, PathBuf, absolute};
use std::{env, fs, io};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dacapo_format::decode_text;
use quick_xml::Reader;
use quick_xml::events::Event;
use sha1::{Digest, Sha1};

use super::{checked_name, unreadable, unzip};
use crate::commands::error::{RemoteError, cannot};

const KIND: &str = "an MSIX package";
const MANIFEST_FILES: [&str; 3] = [
    "AppxManifest.xml",
    "Package.appxmanifest",
    "appxmanifest.xml",
];
/// The tag of the sequence that a certificate is, in DER.
const SEQUENCE: u8 = 0x30;

pub(crate) struct Manifest {
    pub(crate) name: String,
    /// The `Id` of its first application.
    pub(crate) application: String,
    executable: Option<String>,
    architecture: Option<String>,
}

impl Manifest {
    /// The name of its program's file, unless the build is yet to fill that in.
    pub(crate) fn image_name(&self) -> Option<&str> {
        let name = self.executable.as_ref()?.rsplit(['/', '\\']).next()?;
        (!name.contains('$')).then_some(name)
    }
}

pub(crate) struct Certificate {
    pub(crate) file: PathBuf,
    /// By which Windows knows it: the SHA-1 of its DER.
    pub(crate) thumbprint: String,
}

/// The manifest that `app` is, or holds.
pub(crate) fn loose_manifest(app: &Path) -> Option<PathBuf> {
    if app.is_dir() {
        let mut candidates = MANIFEST_FILES.iter().map(|name| app.join(name));
        return candidates.find(|path| path.is_file());
    }
    let name = app.file_name()?;
    let is_manifest = MANIFEST_FILES
        .iter()
        .any(|it| name.eq_ignore_ascii_case(it));
    is_manifest.then(|| app.to_owned())
}

pub(crate) fn read_package(package: &Path) -> Result<Manifest, RemoteError> {
    let bytes = unzip(package, MANIFEST_FILES[0]).map_err(|it| unreadable(package, KIND, it))?;
    parse(&bytes, package)
}

pub(crate) fn read_manifest(file: &Path) -> Result<Manifest, RemoteError> {
    parse(&fs::read(file).map_err(cannot("read", file))?, file)
}

fn parse(bytes: &[u8], path: &Path) -> Result<Manifest, RemoteError> {
    let xml = decode_text(bytes).map_err(|it| unreadable(path, KIND, it))?;
    let optional =
        |element, name| attribute(&xml, element, name).map_err(|it| unreadable(path, KIND, it));
    let required = |element, name| {
        let lacking = || unreadable(path, KIND, format!("its manifest has no {element} {name}"));
        optional(element, name)?.ok_or_else(lacking)
    };
    Ok(Manifest {
        name: checked_name(KIND, required("Identity", "Name")?, ".-")?,
        application: checked_name("an application", required("Application", "Id")?, ".")?,
        executable: optional("Application", "Executable")?,
        architecture: optional("Identity", "ProcessorArchitecture")?,
    })
}

/// An attribute of the first element that has this name.
fn attribute(xml: &str, element: &str, name: &str) -> Result<Option<String>, Box<dyn Error>> {
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag)
                if tag.local_name().as_ref() == element.as_bytes() =>
            {
                let Some(found) = tag.try_get_attribute(name)? else {
                    return Ok(None);
                };
                return Ok(Some(found.unescape_value()?.into_owned()));
            }
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}

/// Reads DER, or its Base64 between the lines of PEM.
pub(crate) fn read_certificate(file: &Path) -> Result<Certificate, RemoteError> {
    let mut der = fs::read(file).map_err(cannot("read", file))?;
    if der.first() != Some(&SEQUENCE) {
        der = from_pem(&der)
            .ok_or_else(|| unreadable(file, "a certificate", "it is neither DER nor PEM"))?;
    }
    Ok(Certificate {
        file: absolute(file).map_err(cannot("find", file))?,
        thumbprint: hex::encode_upper(Sha1::digest(der)),
    })
}

fn from_pem(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = decode_text(bytes).ok()?;
    let (_, rest) = text.split_once("-----BEGIN CERTIFICATE-----")?;
    let (body, _) = rest.split_once("-----END")?;
    BASE64_STANDARD
        .decode(String::from_iter(body.split_whitespace()))
        .ok()
}

/// The packages in `Dependencies/<architecture>` beside this one, in order.
pub(crate) fn dependencies(
    package: &Path,
    manifest: &Manifest,
) -> Result<Vec<PathBuf>, RemoteError> {
    let architecture = match (manifest.architecture.as_deref(), env::consts::ARCH) {
        (Some(own @ ("x86" | "x64" | "arm" | "arm64")), _) => own,
        (_, "aarch64") => "arm64",
        (_, "x86") => "x86",
        _ => "x64",
    };
    let folder = package.with_file_name("Dependencies").join(architecture);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let list = || -> io::Result<Vec<PathBuf>> {
        fs::read_dir(&folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    };
    let mut files = list().map_err(cannot("read", &folder))?;
    files.retain(|file| {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        extension == "msix" || extension == "appx"
    });
    files.sort();
    Ok(files)
}
