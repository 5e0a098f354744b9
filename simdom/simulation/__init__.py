"""The parts of a `Simulator`: its episodes, their tasks, snapshots and explanations."""
