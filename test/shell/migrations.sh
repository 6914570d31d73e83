#!/bin/bash
# The migrations of docs/schemas.md, in a real Django and a real Alembic project, there and back.
. test/tap.bash

python=("$PWD/scripts/python" "$PWD/test/shell/orm-requirements.txt")
page=$PWD/docs/schemas.md
sql -c 'CREATE ROLE developer LOGIN CREATEDB' -c "COPY (SELECT body FROM notes) TO '$scratch/bodies'"
createdb -T template0 -O developer project
export PGDATABASE=project PGUSER=developer PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$scratch DJANGO_SETTINGS_MODULE=settings
sql -c 'CREATE EXTENSION wete'
cd "$scratch" || exit
objects="SELECT count(*) FROM pg_class WHERE relname ~ '_(tags|models|topics|wete)$'"

mkdir -p desk/migrations
touch desk/__init__.py desk/migrations/__init__.py
cat >settings.py <<'END'
INSTALLED_APPS = ["desk"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "project", "TEST": {"TEMPLATE": "blank"}}}
END
cat >desk/models.py <<'END'
from django.db import models
class Ticket(models.Model):
    body = models.TextField()
END
cat >desk/tests.py <<'END'
from django.db import connection
from django.test import TestCase
from desk.models import Ticket
class Tags(TestCase):
    def test_a_ticket_gets_a_tag(self):
        Ticket.objects.create(body="pawn")
        cursor = connection.cursor()
        cursor.execute("SELECT count(*) FROM topics.desk_ticket_tags")
        self.assertEqual(cursor.fetchone(), (1,))
END
django() {
	"${python[@]}" -m django "$@" 2>&1
}
createdb -T project blank
django makemigrations desk >/dev/null
blocks python alembic "$page" >desk/migrations/0002_topics.py
matches "$(django test desk)" 'Ran 1 test.*OK' "Django's tests run on an empty table that is attached"
django migrate >/dev/null
is "$(sql -c "\\copy desk_ticket (body) FROM bodies" -c "CALL wete_refresh('desk_ticket', topics => 3)" \
	-c 'SELECT count(topic) FROM topics.desk_ticket_tags')" 300 "its first refresh trains it"
echo '    is_open = models.BooleanField(default=True)' >>desk/models.py
django makemigrations desk >/dev/null
matches "$(django migrate)" '0003.* OK' "a later migration adds a column"
django migrate desk zero >/dev/null
is "$(sql -c "$objects")" 0 "and all of it can be undone"

mkdir -p alembic/versions
printf '[alembic]\nscript_location = alembic\n' >alembic.ini
cat >alembic/env.py <<'END'
import sqlalchemy as sa
from alembic import context
metadata = sa.MetaData()
sa.Table("tickets", metadata, sa.Column("id", sa.Integer, primary_key=True), sa.Column("body", sa.Text))
with sa.create_engine("postgresql+psycopg://").connect() as connection:
    context.configure(connection, target_metadata=metadata)
    with context.begin_transaction():
        context.run_migrations()
END
cat >alembic/versions/tickets.py <<'END'
import sqlalchemy as sa
from alembic import op
revision, down_revision = "tickets", None
def upgrade():
    op.create_table("tickets", sa.Column("id", sa.Integer, primary_key=True), sa.Column("body", sa.Text))
def downgrade():
    op.drop_table("tickets")
END
blocks python django "$page" >alembic/versions/topics.py
alembic() {
	PYTHONPATH='' "${python[@]}" -I -m alembic "$@" 2>&1
}
sql -c 'DROP TABLE django_migrations'
alembic upgrade tickets
sql -c "\\copy tickets (body) FROM bodies"
alembic upgrade head
is "$(sql -c 'SELECT count(topic) FROM topics.tickets_tags')" 300 "Alembic attaches a table"
matches "$(alembic check)" 'No new upgrade operations' "and then finds nothing to drop"
alembic downgrade base
is "$(sql -c "$objects")" 0 "and undoes it"
