"""Makes 4 experiments, 22 runs and 14 registered models."""

from mlflow import MlflowClient

START = 1_709_280_000_000
EXPERIMENTS = {
    "tide-forecast": "albatross bittern cormorant dunlin eider fulmar gannet heron ibis jaeger kittiwake loon merganser noddy",
    "ferry-demand": "monday friday holiday storm",
    "hull-inspection": "rust barnacle",
    "berth-pricing": "flat seasonal",
}
MODELS = """anchor-drag berth-price buoy-drift cargo-weight crew-roster engine-wear ferry-load fog-alert
fuel-burn hull-rust ice-cover queue-time tide-height wave-period""".split()

client = MlflowClient("sqlite:///mlflow.db", "sqlite:///mlflow.db")
client.delete_experiment("0")
runs = []
for name, run_names in EXPERIMENTS.items():
    experiment = client.create_experiment(
        name, f"mlflow-artifacts:/{name}", {"mlflow.note.content": f"Trials for {name}."}
    )
    for n, run_name in enumerate(run_names.split()):
        began = START + len(runs) * 3_600_000
        tags = {
            "mlflow.user": ("astrid", "bruno")[n % 2],
            "station": ("north-pier", "south-quay", "lighthouse")[n % 3],
        }
        run = client.create_run(experiment, began, tags, run_name).info.run_id
        client.log_param(run, "method", ("ridge", "forest", "boosting")[n % 3])
        client.log_param(run, "window", 12 + 6 * n)
        for step in range(4):
            client.log_metric(
                run,
                "rmse",
                round(0.21 + n * 5 % 14 / 20 + (3 - step) / 10, 2),
                began + step * 1000,
                step,
            )
        client.set_terminated(run, "FAILED" if n == 5 else "FINISHED", began + 60_000 + n * 9000)
        runs.append(run)
client.delete_run(runs[13])

for n, name in enumerate(MODELS):
    client.create_registered_model(
        name, {"team": ("harbor", "fleet")[n % 2]}, f"Predicts {name.replace('-', ' ')}."
    )
    for version in range(n % 3 + 1):
        run = runs[(n + version) % 13]
        client.create_model_version(
            name,
            f"mlflow-artifacts:/models/{name}",
            run,
            description=f"Trained on {2021 + version} data.",
        )
client.set_registered_model_alias("buoy-drift", "champion", "2")
