"""Jobs that need no store: training, the starter model, simulation and tuning."""
