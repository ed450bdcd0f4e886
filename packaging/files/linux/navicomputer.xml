<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-navicomputer-campaign">
    <comment>Navicomputer campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="navicomputer"/>
    <glob pattern="*.navi"/>
  </mime-type>
</mime-info>
