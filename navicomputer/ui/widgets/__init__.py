"""The GM screen's labels, buttons, forms, tables and dialogs."""
