; Installs for one user, so it needs no administrator. It deletes only the files that it put there.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh

!define PROGRAM "$INSTDIR\Navicomputer.exe"
!define RUNTIME "$INSTDIR\@RUNTIME@"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Navicomputer"
!define FILE_TYPE "Navicomputer.Campaign"
!define STILL_RUNNING 3

Name "Navicomputer"
OutFile "@OUTPUT@"
BrandingText "Navicomputer @VERSION@"
InstallDir "$LOCALAPPDATA\Programs\Navicomputer"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

VIProductVersion "@NUMBERS@"
VIAddVersionKey "FileDescription" "Navicomputer Setup"
VIAddVersionKey "FileVersion" "@VERSION@"
VIAddVersionKey "LegalCopyright" "See NOTICES.txt"
VIAddVersionKey "ProductName" "Navicomputer"

!define MUI_ICON "navicomputer.ico"
!define MUI_UNICON "navicomputer.ico"
!define MUI_DIRECTORYPAGE_TEXT_TOP "Setup will install Navicomputer @VERSION@ for you alone, in the folder below. \
    It needs no administrator and no network. If you are upgrading, your campaigns and settings are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the Navicomputer program. Your campaigns and settings are kept."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Windows won't open a loaded library for writing.
!macro AskToClose
    ${DoWhile} ${FileExists} "${RUNTIME}\@PYTHON@.dll"
        ClearErrors
        FileOpen $0 "${RUNTIME}\@PYTHON@.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "Navicomputer is running. Close it, then choose Retry. Your campaigns are kept." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro EditPath action
    ExecWait '"${RUNTIME}\pythonw.exe" -I -B "${RUNTIME}\user_path.py" ${action} "$INSTDIR\bin"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Section
    !insertmacro AskToClose
    RMDir /r "${RUNTIME}"
    SetOutPath "$INSTDIR"
    File /r "Navicomputer/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Navicomputer.lnk" "${PROGRAM}"
    !insertmacro EditPath add

    WriteRegStr HKCU "Software\Classes\.navi" "" "${FILE_TYPE}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Navicomputer campaign"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Navicomputer"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "@VERSION@"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

Section "Uninstall"
    !insertmacro AskToClose
    !insertmacro EditPath remove
    RMDir /r "${RUNTIME}"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\bin\navicomputer.exe"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\README.txt"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR\bin"
    RMDir "$INSTDIR"

    ; A copy installed later, in another folder, has taken these over.
    ReadRegStr $0 HKCU "${LISTING}" "InstallLocation"
    ${If} $0 == $INSTDIR
        Delete "$SMPROGRAMS\Navicomputer.lnk"
        ReadRegStr $0 HKCU "Software\Classes\.navi" ""
        ${If} $0 == "${FILE_TYPE}"
            DeleteRegKey HKCU "Software\Classes\.navi"
        ${EndIf}
        DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
        DeleteRegKey HKCU "${LISTING}"
        ${RefreshShellIcons}
    ${EndIf}
SectionEnd
