<?xml version="1.0" encoding="UTF-8"?>
<Record Version="V5 1.0">
  <Source File="capture.rec" Vendor="Another vendor" Tool="RECORD" Version="1" Date=""/>
  <Interactions>
    <Interaction ID="CR1" Path="CATCommandSelector/CATApplication/Desk/Add/" Event="CATDlgPushBActivateNotification" Time="1250" Label="Add">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgPushButton"/>
        <Data Num="2" Type="ULONG" Value="10"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR2" Path="CATCommandSelector/CATApplication/Desk/Bar/File/Quit/" Event="CATDlgMenuIActivateNotification" Time="2000" Label="Quit…">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgPushItem"/>
        <Data Num="2" Type="ULONG" Value="18"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR3" Path="CATCommandSelector/CATApplication/Desk/Notes/" Event="CATDlgEditModifyNotification">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgEditor"/>
        <Data Num="2" Type="ULONG" Value="65546"/>
        <Data Num="3" Type="CHAR" Value="two&#10;lines&#9;_x0001_"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR4" Path="CATCommandSelector/CATApplication/Desk/Password/" Event="CATDlgEditModifyNotification">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgEditor"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="${DACAPO_SECRET_PASSWORD}"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR5" Path="CATCommandSelector/CATApplication/Desk/In%2FOut/" Event="CATDlgChkIModifyNotification">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgCheckItem"/>
        <Data Num="2" Type="ULONG" Value="12"/>
        <Data Num="3" Type="INT" Value="0"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR6" Path="CATCommandSelector/CATApplication/Desk/Colour/" Event="CATDlgComboSelectNotification">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgCombo"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="@green"/>
        <Data Num="4" Type="INT" Value="1"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR7" Path="CATCommandSelector/CATApplication/Desk/Sure/" Event="CATDlgNfyYesNotification" Label="Drop &quot;all&quot;?">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATDlgNotify"/>
        <Data Num="2" Type="ULONG" Value="10"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR8" Path="CATCommandSelector/CATApplication/Desk/Table/" Event="TableSelect">
      <Datas>
        <Data Num="1" Type="CHAR" Value="Table"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="INT" Value="1"/>
        <Data Num="4" Type="INT" Value="0"/>
        <Data Num="5" Type="CHAR" Value="A9C3"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR9" Path="CATCommandSelector/CATApplication/Desk/Table/" Event="TableSort">
      <Datas>
        <Data Num="1" Type="CHAR" Value="Table"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="Total"/>
        <Data Num="4" Type="INT" Value="2"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR10" Path="CATCommandSelector/CATApplication/Desk/Viewer/" Event="CATPressEvent">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATViewer"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="DOUBLE" Value="341"/>
        <Data Num="4" Type="DOUBLE" Value="284.79998779296875"/>
        <Data Num="5" Type="DOUBLE" Value="620"/>
        <Data Num="6" Type="DOUBLE" Value="600"/>
        <Data Num="7" Type="INT" Value="1"/>
        <Data Num="8" Type="INT" Value="0"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR11" Path="CATCommandSelector/CATApplication/Main/Say &quot;hi&quot;/Edit#2/" Event="Click" Label="Edit#2 (Say &quot;hi&quot;)">
      <Datas>
        <Data Num="1" Type="CHAR" Value="IcedText"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="INT" Value="1"/>
        <Data Num="4" Type="CHAR" Value=""/>
      </Datas>
    </Interaction>
    <Interaction ID="CR12" Path="CATCommandSelector/CATApplication/" Event="Receive">
      <Datas>
        <Data Num="1" Type="CHAR" Value="IcedApplication"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="Saved.Ok"/>
        <Data Num="4" Type="CHAR" Value="Save#1"/>
        <Data Num="5" Type="INT" Value="54228"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR13" Path="CATCommandSelector/" Event="Answer">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATCommandSelector"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="List"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR14" Path="CATCommandSelector/Export/Job/" Event="JobDone">
      <Datas>
        <Data Num="1" Type="CHAR" Value="Job"/>
        <Data Num="2" Type="ULONG" Value="10"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR15" Path="CATCommandSelector/CATApplication/Desk/Viewer/" Event="CheckPicture">
      <Datas>
        <Data Num="1" Type="CHAR" Value="CATViewer"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="Drawn"/>
        <Data Num="4" Type="DOUBLE" Value="0.5"/>
        <Data Num="5" Type="CHAR" Value="CATCommandSelector/CATApplication/Desk/Clock/"/>
      </Datas>
    </Interaction>
    <Interaction ID="first" Path="CATCommandSelector/CATApplication/Desk/Stars/" Event="Rate">
      <Datas>
        <Data Num="1" Type="CHAR" Value="Stars"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="INT" Value="4"/>
        <Data Num="4" Type="DOUBLE" Value="2"/>
        <Data Num="5" Type="CHAR" Value="4"/>
        <Data Num="6" Type="ULONG" Value="7"/>
        <Data Num="7" Type="FLOAT" Value="0.1"/>
      </Datas>
    </Interaction>
    <Interaction ID="CR16" Path="/odd//path" Event="Odd">
      <Datas>
        <Data Num="1" Type="SHORT" Value="1"/>
      </Datas>
    </Interaction>
    <Interaction ID="include SignIn" Path="CATCommandSelector/" Event="Include">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="SignIn"/>
      </Datas>
    </Interaction>
    <Interaction ID="type Desk/Search ~15df" Path="CATCommandSelector/CATApplication/Desk/Search/" Event="Step:type">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="@customer"/>
      </Datas>
    </Interaction>
    <Interaction ID="push Desk/Add" Path="CATCommandSelector/CATApplication/Desk/Add/" Event="Step:push">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
      </Datas>
    </Interaction>
    <Interaction ID="push Desk/Add (2)" Path="CATCommandSelector/CATApplication/Desk/Add/" Event="Step:push">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
      </Datas>
    </Interaction>
    <Interaction ID="check Desk/Table ~d323" Path="CATCommandSelector/CATApplication/Desk/Table/" Event="CheckProperty">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="rows count"/>
        <Data Num="4" Type="CHAR" Value="@found"/>
        <Data Num="5" Type="CHAR" Value="count"/>
      </Datas>
    </Interaction>
    <Interaction ID="check Desk/Status ~9850" Path="CATCommandSelector/CATApplication/Desk/Status/" Event="CheckProperty">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="text matches"/>
        <Data Num="4" Type="CHAR" Value="^\d+ orders$"/>
        <Data Num="5" Type="CHAR" Value="matches"/>
      </Datas>
    </Interaction>
    <Interaction ID="wait 1.5s" Path="CATCommandSelector/" Event="Step:wait">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="ULONG" Value="1500"/>
      </Datas>
    </Interaction>
    <Interaction ID="note ~0108" Path="CATCommandSelector/" Event="Note">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
        <Data Num="3" Type="CHAR" Value="Nearly there"/>
      </Datas>
    </Interaction>
    <Interaction ID="close Desk" Path="CATCommandSelector/CATApplication/Desk/" Event="CATDlgWindCloseNotification">
      <Datas>
        <Data Num="1" Type="CHAR" Value="*"/>
        <Data Num="2" Type="ULONG" Value="10"/>
      </Datas>
    </Interaction>
  </Interactions>
</Record>
