from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.db import models

from campaigns.core.models import Campaign, Entry, Force, Member

if TYPE_CHECKING:
    from campaigns.core.operation import Operation

M = TypeVar("M", bound=models.Model)


class SiteRows(NamedTuple):
    """For a table in which rows with no campaign belong to the whole site. Those that the campaign names go into the
    file under `name`. The new site runs `install`, and then its own rows stand in for those with the same `key`."""

    name: str
    key: str
    install: Callable[[], object]


@dataclass
class Exported:
    """One table's part in exporting, importing, archiving and deleting a campaign. Every model needs one."""

    model: Any
    # A msgspec type for each JSON column, and for any other that holds less than its field allows.
    shapes: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    # The lookup from a row to its campaign.
    via: str = "campaign"
    carried: bool = True
    # Columns that stay behind. `fill` gives an imported row what it needs in their place.
    withheld: tuple[str, ...] = ()
    fill: Callable[[Any], None] | None = None
    # What a type cannot say: about one column's value, and about a whole row.
    checks: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)
    fits: Callable[[Any], bool] = lambda row: True
    # The type of the payload of each kind of request that is about these rows.
    requests: Mapping[str, Any] = field(default_factory=dict)
    site_rows: SiteRows | None = None

    # An export runs every `hide`, then every `set_back`, then every `finish`, in the order of the features.
    # `set_back` adds a note for what it does. The export page runs only that and `warn`, to show those notes.
    hide: Callable[["Copy"], None] | None = None
    set_back: Callable[["Copy"], None] | None = None
    finish: Callable[["Copy"], None] | None = None
    warn: Callable[["Copy"], None] | None = None
    # Whether a row was undone along with another, though it is not retired itself.
    undone: Callable[["Copy", Any], bool] | None = None
    # Which entries changed such a row could give a secret away, so the file does not say.
    secret_history: bool = False

    # An import opens the `path` of the newest rows before it commits.
    has_page: bool = False
    # The import's entry is listed in the history of each row.
    lists_import: bool = False
    # Refuses if the force's players can see something that nobody else can. A claim to their place then waits.
    require_no_secrets: Callable[["Operation", Force], None] | None = None

    # The rows have `live` and `deadline`, and that deadline stands still while the campaign is archived.
    timed: bool = False
    # The rows let outsiders in, and are retired when the last member closes their account.
    grants_access: bool = False
    # The lookup from a row to the account with which it is deleted.
    account: str = ""

    @property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @cached_property
    def columns(self) -> dict[str, models.Field]:
        """A serial id only orders its rows, which the file's own order does."""
        return {
            each.name: each
            for each in self.model._meta.concrete_fields
            if each.name not in ("campaign", *self.withheld) and not isinstance(each, models.AutoField)
        }

    @cached_property
    def files(self) -> list[str]:
        """The columns of bytes. An export and an import handle only a few such rows at a time."""
        return [name for name, each in self.columns.items() if isinstance(each, models.BinaryField)]

    def rows_of(self, campaign: Campaign) -> models.QuerySet[Any]:
        """Retired ones too, oldest first. A row that shares its id with another is as old as that."""
        key = self.model._meta.pk
        otherwise = f"{key.name}__created_at" if key.is_relation else "pk"
        order = next((name for name in ("number", "created_at") if name in self.columns), otherwise)
        rows: models.QuerySet[Any] = self.model._base_manager.filter(**{self.via: campaign.pk}).order_by(order)
        return rows


class Copy:
    """A campaign's rows in memory, which an export may change without touching the database.

    Each table is read when it is first asked for. `notes` tells the reader what was taken out or put back.
    Of the journal it holds only the numbers and what they refer to, and it holds no `files`."""

    def __init__(self, member: Member, tables: Iterable[Exported]) -> None:
        self.member, self.campaign = member, member.campaign
        self.notes: list[str] = []
        self._policies = {table.model: table for table in tables}
        self._tables: dict[type, dict[Any, Any]] = {}

    def table(self, model: type[M]) -> dict[Any, M]:
        """By id, oldest first."""
        if model not in self._tables:
            policy = self._policies[model]
            rows = policy.rows_of(self.campaign).defer(*policy.files)
            if model is Entry:
                rows = rows.only("number", "campaign", "user", "undone_by")
            self._tables[model] = {row.pk: row for row in rows}
        return self._tables[model]

    def rows(self, model: type[M], **equal: Any) -> list[M]:
        found = self.table(model).values()
        return [row for row in found if all(getattr(row, name) == value for name, value in equal.items())]

    def keep(self, model: type[M], wanted: Callable[[M], object]) -> bool:
        """Whether any went."""
        before = self.table(model)
        self._tables[model] = {pk: row for pk, row in before.items() if wanted(row)}
        return len(self._tables[model]) < len(before)

    def replace(self, model: type[M], rows: list[M]) -> None:
        """For a table that nothing refers to."""
        self._tables[model] = dict(enumerate(rows))

    def free_force(self, force_id: Any, held_by: object) -> None:
        """For a step that is set back to before it deployed the force."""
        if (force := self.table(Force)[force_id]).in_battle == str(held_by):
            force.in_battle = ""
