<?xml version="1.0" encoding="utf-8"?>
<!-- The source of sample.apk: aapt package -M AndroidManifest.xml -I framework-res.apk -F sample.apk -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.dacapo.sample">
  <application>
    <activity android:name=".Settings" />
    <activity android:name="org.dacapo.Tests$Runner">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
