"""The ship panel, and the dialogs that change ships."""
