from navicomputer.cli import main

raise SystemExit(main())
