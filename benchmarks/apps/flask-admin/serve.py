import os

import flask
import flask_admin
import flask_sqlalchemy
from flask_admin.contrib.sqla import ModelView
from invented import ANIMALS, HABITATS

app = flask.Flask("stock", root_path=".")
app.config.update(SECRET_KEY="only-for-loopback", SQLALCHEMY_DATABASE_URI="sqlite://")
db = flask_sqlalchemy.SQLAlchemy(app)


class Sighting(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    species = db.Column(db.String(60), nullable=False)
    habitat = db.Column(db.String(60))
    count = db.Column(db.Integer)
    remarks = db.Column(db.Text)


class Sightings(ModelView):
    can_view_details, column_searchable_list = True, ["species", "habitat"]


flask_admin.Admin(app, name="Survey").add_view(Sightings(Sighting, db.session))
with app.app_context():
    db.create_all()
    for n, name in enumerate(ANIMALS):
        db.session.add(
            Sighting(
                species=name.title(),
                habitat=HABITATS[n % 5],
                count=n * 17 + 5,
                remarks=f"Seen on walk {n + 3}.",
            )
        )
    db.session.commit()
app.run("127.0.0.1", int(os.environ["PORT"]), threaded=False)
