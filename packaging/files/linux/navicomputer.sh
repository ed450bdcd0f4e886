#!/bin/sh
# Starts Navicomputer from wherever this folder is.
runtime="$(dirname "$(readlink -f "$0")")/@RUNTIME@"

# Our Qt comes first, even on a desktop that has its own. For the rest the system's libraries come first, since they
# suit its fonts and drivers, and our spares stand in for those that it lacks. The loader itself expands $ORIGIN.
site='$ORIGIN/lib/@PYTHON@/site-packages'
ours="$site/PySide6/Qt/lib:$site/PySide6:$site/shiboken6:\$ORIGIN/lib/keyboard"
system=/usr/lib/@MACHINE@-linux-gnu:/lib/@MACHINE@-linux-gnu:/usr/lib64:/usr/lib
export NAVICOMPUTER_EARLIER_LIBRARY_PATH="${LD_LIBRARY_PATH-}"
export LD_LIBRARY_PATH="$ours:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$system:\$ORIGIN/lib/spare"
# Plug-ins built for the desktop's Qt would not suit ours.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
# Wayland desktops run us through XWayland, where the cockpit can choose its monitor.
case "${QT_QPA_PLATFORM-}" in wayland*) export QT_QPA_PLATFORM=xcb ;; esac

exec "$runtime/navicomputer" -I -B "$runtime/start.py" "$@"
