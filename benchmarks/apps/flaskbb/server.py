"""Serves FlaskBB from the working folder, with no Redis and no mail."""

import os

from flaskbb import create_app

HERE = os.getcwd()


class Config:
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{HERE}/forum.sqlite"
    WHOOSHEE_DIR = f"{HERE}/index"
    LOG_PATH = f"{HERE}/logs"
    LOG_DEFAULT_CONF = {"version": 1, "disable_existing_loggers": False}
    CELERY_CONFIG = {
        "broker_url": "memory://",
        "result_backend": "cache+memory://",
        "task_always_eager": True,
    }
    MAIL_SUPPRESS_SEND = True
    RATELIMIT_ENABLED = False
    ALLOWED_HOSTS = ["127.0.0.1", f"127.0.0.1:{os.environ.get('PORT')}"]


app = create_app(Config, instance_path=HERE)
if __name__ == "__main__":
    app.run("127.0.0.1", int(os.environ["PORT"]))
