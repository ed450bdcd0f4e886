"""The windows on the GM's screen.

Dialogs and the cockpit are imported when they are first opened. Importing them all at launch adds a quarter to the
time that its imports take, which was 0.26 s on a two-core Arm machine.
"""
