@echo off
rem Runs the Lockstep toolkit, and builds it first when it is missing or stale.
rem The file "lockstep" is the equivalent for Linux and macOS; their shared logic is in ToolBuild.java.
setlocal DisableDelayedExpansion
for %%D in ("%~dp0.") do set "ls_root=%%~fD"
set "ls_jdk_hint=Install a JDK, version 21 or later, from https://adoptium.net"

set "ls_java="
if defined JAVA_HOME goto from_java_home
for %%J in (java.exe) do set "ls_java=%%~$PATH:J"
if defined ls_java goto compute_checksum
>&2 echo lockstep: Java is not on the PATH. %ls_jdk_hint%
exit /b 2

:from_java_home
set "ls_java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%ls_java%" goto compute_checksum
>&2 echo lockstep: JAVA_HOME is set, but "%ls_java%" does not exist. Unset it, or point it at a JDK.
exit /b 2

rem The build directory is named by a checksum of its inputs, so any change causes a new build.
rem Concurrent launchers get the same random numbers, so retry until mkdir creates a new directory.
:compute_checksum
set "ls_attempts=0"
:create_temp_directory
set "ls_temp=%TEMP%\lockstep-%RANDOM%-%RANDOM%"
set /a ls_attempts+=1
mkdir "%ls_temp%" 2>nul && goto list_inputs
if %ls_attempts% LSS 20 goto create_temp_directory
>&2 echo lockstep: cannot create a directory in "%TEMP%".
exit /b 2

:list_inputs
pushd "%ls_root%"
>"%ls_temp%\inputs" 2>nul (
  cd
  for %%J in ("%ls_java%") do echo "%%~fJ" %%~tJ %%~zJ
  findstr /v /c:"<module>module-" pom.xml
  type toolkit\pom.xml toolkit\cli\src\launcher\java\ToolBuild.java
  findstr /s "^" "toolkit\cli\src\instructor\*"
  for /d %%M in (toolkit\*) do (
    type "%%M\pom.xml"
    findstr /s "^" "%%M\src\main\*"
  )
)
set "ls_checksum="
call certutil -hashfile "%ls_temp%\inputs" SHA1 >"%ls_temp%\checksum" 2>nul
if %ERRORLEVEL% EQU 0 for /f "usebackq skip=1 delims=" %%H in ("%ls_temp%\checksum") do if not defined ls_checksum set "ls_checksum=%%H"
if defined ls_checksum goto select_build
rem Some organizations block certutil. Java computes the same checksum, but more slowly.
"%ls_java%" -XX:TieredStopAtLevel=1 toolkit\cli\src\launcher\java\InputChecksum.java <"%ls_temp%\inputs" >"%ls_temp%\checksum" 2>nul
if %ERRORLEVEL% EQU 0 for /f "usebackq delims=" %%H in ("%ls_temp%\checksum") do set "ls_checksum=%%H"

:select_build
popd
rmdir /s /q "%ls_temp%"
if not defined ls_checksum goto check_java
set "ls_checksum=%ls_checksum: =%"
set "ls_build=%ls_root%\.lockstep\tool\%ls_checksum:~0,12%"
if exist "%ls_build%\java.args" goto run

rem An interrupted update can leave sources that do not compile. The last build rolls it back.
if not exist "%ls_root%\.lockstep\backups\pending.json" goto check_java
for /f "delims=" %%B in ('dir /b /ad /od "%ls_root%\.lockstep\tool" 2^>nul') do if exist "%ls_root%\.lockstep\tool\%%B\java.args" set "ls_build=%ls_root%\.lockstep\tool\%%B"
if exist "%ls_build%\java.args" goto run

:check_java
"%ls_java%" -version 2>&1 | findstr /r /c:"version .2[1-9]" /c:"version .[3-9][0-9]" >nul && goto find_compiler
>&2 echo lockstep: "%ls_java%" is not Java 21 or later. %ls_jdk_hint%
exit /b 2

:find_compiler
"%ls_java%" --list-modules 2>nul | findstr /b "jdk.compiler" >nul && goto find_maven
>&2 echo lockstep: "%ls_java%" is a Java runtime without a compiler. %ls_jdk_hint%
exit /b 2

:find_maven
set "LOCKSTEP_MAVEN="
for %%M in (mvn.cmd) do set "LOCKSTEP_MAVEN=%%~$PATH:M"
if defined LOCKSTEP_MAVEN goto require_checksum
>&2 echo lockstep: Maven is not on the PATH. Install version 3.9 or later: https://maven.apache.org/install.html
exit /b 2

:require_checksum
if defined ls_checksum goto build
>&2 echo lockstep: neither certutil nor Java could compute the checksum of the toolkit's sources.
exit /b 2

rem Java cannot open a source file by a path that is outside the ANSI code page, so use a relative one.
:build
set "LOCKSTEP_ROOT=%ls_root%"
pushd "%ls_root%"
"%ls_java%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC toolkit\cli\src\launcher\java\ToolBuild.java %ls_checksum:~0,12%
popd
if not exist "%ls_build%\java.args" exit /b 2

:run
rem Keep this on one line: the update command may replace this file while Java runs.
"%ls_java%" "@%ls_build%\java.args" lockstep.cli.Main %* & call exit /b %%ERRORLEVEL%%
