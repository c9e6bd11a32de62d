# Makes a package for each platform, and the stand-ins for their tools.
mkdir tools state Applications
for tool in adb powershell winapp taskkill ditto xcrun; do install -m 755 stand_in.sh "tools/$tool"; done

mkdir loose
cat >loose/AppxManifest.xml <<'END'
<?xml version="1.0" encoding="utf-8"?>
<Package xmlns="http://schemas.microsoft.com/appx/manifest/foundation/windows10">
  <Identity Name="Dacapo.Sample" Publisher="CN=A &amp; B" Version="1.0.0.0" ProcessorArchitecture="arm64" />
  <Applications><Application Id="Tests" Executable="bin\sample.exe" /></Applications>
</Package>
END
zip -qj "it's.msix" loose/AppxManifest.xml
mkdir -p Dependencies/arm64 Dependencies/x64
touch Dependencies/arm64/Old.appx Dependencies/arm64/Runtime.msix Dependencies/x64/Other.msix
openssl req -x509 -newkey ed25519 -nodes -keyout key -subj /CN=Sample -out sample.pem 2>/dev/null
openssl x509 -in sample.pem -outform der -out "it's.cer"
openssl x509 -in sample.pem -noout -fingerprint -sha1 | sed 's/.*=//; s/://g' >thumbprint

mkdir -p Mac.app/Contents/MacOS Phone.app
cat >Phone.app/Info.plist <<'END'
<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>CFBundleIdentifier</key><string>org.dacapo.sample</string>
  <key>CFBundleExecutable</key><string>My tests</string>
</dict></plist>
END
cp Phone.app/Info.plist Mac.app/Contents
printf '#!/bin/sh\nexec own_loop Sound\n' >'Phone.app/My tests'
chmod +x 'Phone.app/My tests'
cp 'Phone.app/My tests' Mac.app/Contents/MacOS
