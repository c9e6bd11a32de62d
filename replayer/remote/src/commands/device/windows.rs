//! A packaged application of Windows: an MSIX through PowerShell, or a loose layout through `winapp`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::device_run::DeviceRun;
use super::environment::autorun_command_line;
use super::launch::Launch;
use super::local::whole_path;
use super::packages::msix::{self, Certificate, Manifest};
use super::phases::Device;
use super::toolbox::{Toolbox, failure};
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::RemoteError;

// The scripts are fixed, and take names and paths from variables, where they stay text.
const UNINSTALL: &str = "Get-AppxPackage -Name $env:DACAPO_NAME | Remove-AppxPackage";
const INSTALL: &str = "Add-AppxPackage -Path $env:DACAPO_FILE";
const IS_TRUSTED: &str =
    r"Test-Path (Join-Path Cert:\LocalMachine\TrustedPeople $env:DACAPO_THUMBPRINT)";
const TRUST: &str = r"Import-Certificate -CertStoreLocation Cert:\LocalMachine\TrustedPeople -FilePath $env:DACAPO_FILE";
const DISTRUST: &str = r"Get-ChildItem Cert:\LocalMachine\TrustedPeople | Where-Object Thumbprint -eq $env:DACAPO_THUMBPRINT | Remove-Item";
const START: &str = r"Start-Process ('shell:AppsFolder\' + (Get-AppxPackage -Name $env:DACAPO_NAME).PackageFamilyName + '!' + $env:DACAPO_ID) -ArgumentList $env:DACAPO_ARGUMENTS";
/// ERROR_INSTALL_PACKAGE_DOWNGRADE: a later version is there, which will do for a dependency.
const HAS_LATER_VERSION: &str = "0x80073D06";

pub(super) struct Msix {
    file: PathBuf,
    manifest: Manifest,
    /// A package whose signer Windows trusts needs none.
    certificate: Option<Certificate>,
    dependencies: Vec<PathBuf>,
    has_added_certificate: bool,
    has_begun_install: bool,
}

impl Msix {
    pub(super) fn new(test: &DeviceTestArguments) -> Result<Self, RemoteError> {
        let file = whole_path(test.app())?;
        let manifest = msix::read_package(&file)?;
        let beside = Some(file.with_extension("cer")).filter(|path| path.exists());
        let certificate = test.certificate.clone().or(beside);
        Ok(Self {
            certificate: certificate
                .as_deref()
                .map(msix::read_certificate)
                .transpose()?,
            dependencies: msix::dependencies(&file, &manifest)?,
            file,
            manifest,
            has_added_certificate: false,
            has_begun_install: false,
        })
    }

    fn uninstall(&self, toolbox: Toolbox<'_>) -> Result<(), RemoteError> {
        let command = powershell(UNINSTALL, "DACAPO_NAME", &self.manifest.name);
        toolbox.run("uninstall the package", command)
    }

    fn trust(&mut self, toolbox: Toolbox<'_>) -> Result<(), RemoteError> {
        const LOOK: &str = "look for the certificate";
        let Some(certificate) = &self.certificate else {
            return Ok(());
        };
        let command = powershell(IS_TRUSTED, "DACAPO_THUMBPRINT", &certificate.thumbprint);
        let reply = toolbox.ask(LOOK, command, "False")?;
        match reply.output.trim() {
            "True" => return Ok(()),
            "False" => self.has_added_certificate = true,
            // To guess could remove a certificate that is the user's.
            _ => return Err(failure(LOOK, reply.words())),
        }
        let command = powershell(TRUST, "DACAPO_FILE", &certificate.file);
        toolbox.run(
            "trust the certificate, which needs an administrator",
            command,
        )
    }
}

impl Device for Msix {
    fn tools(&self) -> &'static [&'static str] {
        &["powershell"]
    }

    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        self.uninstall(run.toolbox)?;
        self.trust(run.toolbox)?;
        for dependency in &self.dependencies {
            let command = powershell(INSTALL, "DACAPO_FILE", dependency);
            match run.toolbox.run("install a dependency", command) {
                Err(error) if error.to_string().contains(HAS_LATER_VERSION) => {}
                // One that is in use may do too. If not, the package itself will fail.
                Err(error) if !run.context.is_cancelled() => run.context.warn(error),
                installed => installed?,
            }
        }
        self.has_begun_install = true;
        let command = powershell(INSTALL, "DACAPO_FILE", &self.file);
        run.toolbox.run("install the package", command)
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        let mut command = powershell(START, "DACAPO_NAME", &self.manifest.name);
        command.env("DACAPO_ID", &self.manifest.application);
        command.env("DACAPO_ARGUMENTS", autorun_command_line(run));
        run.toolbox.run("launch the application", command)?;
        Ok(None)
    }

    /// The dependencies stay, as other packages may share them.
    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError> {
        let toolbox = run.toolbox.uninterruptible();
        let mut errors = Vec::new();
        if self.has_begun_install {
            errors.extend(self.uninstall(toolbox).err());
        }
        if self.has_added_certificate
            && let Some(certificate) = &self.certificate
        {
            let command = powershell(DISTRUST, "DACAPO_THUMBPRINT", &certificate.thumbprint);
            errors.extend(toolbox.run("remove the certificate", command).err());
        }
        errors
    }
}

fn powershell(script: &str, variable: &str, value: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("powershell");
    command.args(["-NoProfile", "-NonInteractive", "-Command"]);
    command.arg(format!("$ErrorActionPreference = 'Stop'; {script}"));
    command.env(variable, value);
    // That of PowerShell 7 would keep this one from loading its modules.
    command.env_remove("PSModulePath");
    command
}

pub(super) struct LooseLayout {
    manifest_file: PathBuf,
    manifest: Manifest,
    has_begun_registration: bool,
    process: Option<u32>,
}

/// What `winapp run --json` prints.
#[derive(Deserialize)]
struct Launched {
    #[serde(rename = "ProcessId", alias = "pid")]
    process: u32,
}

impl LooseLayout {
    pub(super) fn new(app: &Path) -> Result<Self, RemoteError> {
        let manifest_file = whole_path(&msix::loose_manifest(app).unwrap_or_default())?;
        Ok(Self {
            manifest: msix::read_manifest(&manifest_file)?,
            manifest_file,
            has_begun_registration: false,
            process: None,
        })
    }
}

impl Device for LooseLayout {
    fn tools(&self) -> &'static [&'static str] {
        &["winapp", "taskkill"]
    }

    /// `winapp` registers the layout as it launches it.
    fn prepare(&mut self, _: &DeviceRun<'_>) -> Result<(), RemoteError> {
        Ok(())
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        const TASK: &str = "register and launch the layout";
        let mut command = Command::new("winapp");
        command.arg("run").args(self.manifest_file.parent());
        command.arg("--manifest").arg(&self.manifest_file);
        command.args(["--args", &autorun_command_line(run), "--detach", "--json"]);
        self.has_begun_registration = true;
        let reply = run.toolbox.ask(TASK, command, r#"{"ProcessId": 0}"#)?;
        let launched: Launched = serde_json::from_str(&reply.output)
            .map_err(|_| failure(TASK, format!("winapp named no process: {}", reply.words())))?;
        self.process = Some(launched.process);
        Ok(None)
    }

    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError> {
        let toolbox = run.toolbox.uninterruptible();
        if let Some(process) = self.process {
            let mut command = Command::new("taskkill");
            command.args(["/F", "/T", "/PID", &process.to_string()]);
            // By now its number may be another program's.
            if let Some(image) = self.manifest.image_name() {
                command.args(["/FI", &format!("IMAGENAME eq {image}")]);
            }
            // It fails for one that has ended by itself, as most have.
            let _ = toolbox.run("stop it", command);
        }
        if !self.has_begun_registration {
            return Vec::new();
        }
        let mut command = Command::new("winapp");
        command.args(["unregister", "--manifest"]);
        command.arg(&self.manifest_file);
        // It unregisters only what is below its working folder.
        command.current_dir(self.manifest_file.with_file_name(""));
        Vec::from_iter(toolbox.run("unregister the layout", command).err())
    }
}
