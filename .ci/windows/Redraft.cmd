@echo off
rem A double-click opens the editor. With arguments, this is the redraft command.
setlocal
set "PATH=%~dp0python;%~dp0python\Library\bin;%PATH%"
if not defined REDRAFT_MODELS set "REDRAFT_MODELS=%~dp0models"
if "%~1"=="" goto editor
"%~dp0python\python.exe" -I -X utf8 -m redraft.cli %*
exit /b %errorlevel%

:editor
"%~dp0python\python.exe" -I -X utf8 -m redraft.cli desktop
if errorlevel 1 pause
