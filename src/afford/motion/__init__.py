"""Skeletons, inverse kinematics and gaze, for one figure in its own frame."""
