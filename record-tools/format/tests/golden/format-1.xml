<?xml version="1.0" encoding="UTF-8"?>
<Record Version="V5 1.0">
  <Source File="capture.rec" Vendor="dacapo" Tool="RECORD" Version="1" Date=""/>
  <Interactions>
    <Interaction ID="CR1" Path="CATCommandSelector/CATApplication/Probe/Colour/" Event="CATDlgComboSelectNotification" Time="1250" Label="Colour">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgCombo"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="Green"/>
      </Datas>
    </Interaction>
    <Interaction ID="by hand" Path="CATCommandSelector/CATApplication/Probe/In%2FOut/" Event="Unknown">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgCombo"/>
        <Data Num="2" Type="CHAR" Value="é 日本 &lt;&amp;&quot;&#10;_x0001_ _x005F_x0001_"/>
        <Data Num="3" Type="SHORT" Value="-32768"/>
        <Data Num="4" Type="USHORT" Value="65535"/>
        <Data Num="5" Type="INT" Value="-1"/>
        <Data Num="6" Type="UINT" Value="4294967295"/>
        <Data Num="7" Type="LONG" Value="-9223372036854775808"/>
        <Data Num="8" Type="ULONG" Value="18446744073709551615"/>
        <Data Num="9" Type="FLOAT" Value="0.1"/>
        <Data Num="10" Type="DOUBLE" Value="1.5"/>
      </Datas>
    </Interaction>
  </Interactions>
</Record>
