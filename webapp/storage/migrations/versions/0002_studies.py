"""Studies, with their participants, samples, labels and jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("link", sa.String(length=32), nullable=False),
        sa.Column("state", sa.String(length=16), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("joined", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("link"),
        sa.UniqueConstraint("name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "study_jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("options", sa.LargeBinary(), nullable=False),
        sa.Column("last_sample", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(length=16), nullable=False),
        sa.Column("progress", sa.Float(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("alive_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_study_jobs_study_id", "study_jobs", ["study_id"])
    op.create_table(
        "study_labellers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("is_owner", sa.Boolean(), nullable=False),
        sa.Column("secret", sa.String(length=32), nullable=True),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("secret"),
        sa.UniqueConstraint("study_id", "name", name="study_labellers_once"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "study_participants",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("writer", sa.String(length=32), nullable=False),
        sa.Column("secret", sa.String(length=32), nullable=False),
        sa.Column("guest_secret", sa.String(length=32), nullable=True),
        sa.Column("code", sa.String(length=64), nullable=False),
        sa.Column("schedule", sa.LargeBinary(), nullable=False),
        sa.Column("trials", sa.Integer(), nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("vouched", sa.Integer(), nullable=False),
        sa.Column("consented_at", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("padding", sa.LargeBinary(), nullable=False),
        sa.Column("given_id", sa.String(length=128), nullable=True),
        sa.Column("answers", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("guest_secret"),
        sa.UniqueConstraint("secret"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_study_participants_study_id", "study_participants", ["study_id"])
    op.create_table(
        "study_plans",
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("study_id", "version"),
    )
    op.create_table(
        "study_outputs",
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(length=32), nullable=False),
        sa.Column("padding", sa.LargeBinary(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["study_jobs.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("job_id", "name"),
    )
    op.create_table(
        "study_samples",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=True),
        sa.Column("participant_id", sa.Integer(), nullable=True),
        sa.Column("import_id", sa.Integer(), nullable=True),
        sa.Column("trial", sa.Integer(), nullable=True),
        sa.Column("writer", sa.String(length=200), nullable=True),
        sa.Column("label", sa.String(length=200), nullable=True),
        sa.Column("practice", sa.Boolean(), nullable=False),
        sa.Column("excluded", sa.Boolean(), nullable=False),
        sa.Column("disagrees", sa.Boolean(), nullable=False),
        sa.Column("sparse", sa.Boolean(), nullable=False),
        sa.Column("certainty", sa.Integer(), nullable=False),
        sa.Column("standing", sa.String(length=16), nullable=False),
        sa.Column("truth", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["import_id"], ["study_jobs.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["participant_id"], ["study_participants.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("participant_id", "trial", name="study_samples_once"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_study_samples_import_id", "study_samples", ["import_id"])
    op.create_index("ix_study_samples_writer", "study_samples", ["writer"])
    op.create_index(
        "study_samples_by_doubt",
        "study_samples",
        ["study_id", "certainty", "id", "practice", "excluded"],
    )
    op.create_index(
        "study_samples_by_flag",
        "study_samples",
        ["study_id", "practice", "excluded", "disagrees", "sparse", "standing"],
    )
    op.create_index(
        "study_samples_by_label",
        "study_samples",
        ["study_id", "practice", "excluded", "label", "writer"],
    )
    op.create_index("study_samples_in_order", "study_samples", ["study_id", "id"])
    op.create_table(
        "study_comparisons",
        sa.Column("sample_id", sa.Integer(), nullable=False),
        sa.Column("stroke", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("second_id", sa.Integer(), nullable=False),
        sa.Column("first_primitive", sa.String(length=16), nullable=False),
        sa.Column("second_primitive", sa.String(length=16), nullable=False),
        sa.Column("same_corners", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["first_id"], ["study_labellers.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sample_id"], ["study_samples.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["second_id"], ["study_labellers.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sample_id", "stroke", "first_id", "second_id"),
    )
    op.create_index(
        "study_comparisons_by_pair",
        "study_comparisons",
        ["first_id", "second_id", "first_primitive", "second_primitive", "same_corners"],
    )
    op.create_table(
        "study_ink",
        sa.Column("sample_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("padding", sa.LargeBinary(), nullable=False),
        sa.Column("thumbnail", sa.Text(), nullable=False),
        sa.Column("proposal", sa.LargeBinary(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["sample_id"], ["study_samples.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sample_id"),
    )
    op.create_table(
        "study_labels",
        sa.Column("sample_id", sa.Integer(), nullable=False),
        sa.Column("labeller_id", sa.Integer(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["labeller_id"], ["study_labellers.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sample_id"], ["study_samples.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sample_id", "labeller_id"),
    )
    op.create_index("ix_study_labels_labeller_id", "study_labels", ["labeller_id"])
