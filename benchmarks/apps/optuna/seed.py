import optuna
from invented import ANIMALS

for n, name in enumerate(ANIMALS[:6]):
    study = optuna.create_study(
        storage="sqlite:///db",
        study_name=f"{name}-census",
        direction=("minimize", "maximize")[n % 2],
        sampler=optuna.samplers.RandomSampler(n),
    )
    study.optimize(lambda trial: trial.suggest_int("traps", 1, 40) * 3 % 17, n_trials=4)
