"""A command is declared once. `command_pages` serves it as a page, and `api.commands` as an API call."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.utils.datastructures import MultiValueDict

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.forms import ActionForm
from campaigns.core.locking import lock
from campaigns.core.models import Campaign, Member
from campaigns.core.tasks import Attempt, Done, Submission, Task


@dataclass
class Visit:
    """Who asks for a command. `query` is the address's, with the command's `extras` from the body."""

    user: User
    member: Member
    query: QueryDict
    files: MultiValueDict = field(default_factory=MultiValueDict)
    # The site's address as the visitor reached it, with no slash at its end.
    origin: str = ""
    # A browser has sent the form. Leading it to another page would lose what was typed.
    posted: bool = False

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign


class NotOpen(Exception):
    """The command has no form now. A browser goes to `path`, with the `message` if there is one, and a caller gets 409,
    or 400 if it is a `fault` of theirs."""

    def __init__(self, path: str, message: str = "", *, fault: bool = False) -> None:
        super().__init__(message)
        self.path, self.message, self.fault = path, message, fault


class NoForm(Exception):
    """As `NotOpen`, but a browser gets a page that explains it. The template finds the message as `why`."""

    def __init__(self, template: str, message: str = "", /, *, fault: bool = False, **context: Any) -> None:
        super().__init__(message)
        self.template, self.message, self.fault, self.context = template, message, fault, context


@dataclass(frozen=True)
class Command:
    """`look_up` takes a `Visit` and the route's ids, refuses whoever may not use the command, and gives its `Task`."""

    route: str
    name: str
    summary: str
    look_up: Callable[..., Task]
    # The part of the API's reference that lists it, and the forms that give its schema.
    tag: str
    forms: Sequence[type[ActionForm]] = ()
    # What the page sends besides its form's fields, each with a description. `more_extras` matches further names.
    extras: Mapping[str, str] = field(default_factory=dict)
    more_extras: str = ""
    # The serializers of its answer, if that is not a journal entry.
    answers: Sequence[Any] | None = None
    previews: bool = True
    takes_word: bool = True
    takes_files: bool = False
    has_page: bool = True
    # For one that leaves no journal entry: what this very call has already done.
    earlier: Callable[[Call], Done | None] | None = None

    def carry_out(
        self, visit: Visit, ids: Mapping[str, Any], submit: Callable[[Task], Submission]
    ) -> tuple[Task, Attempt]:
        task = self.look_up(visit, **ids)
        submission = submit(task)
        if not (task.edits and submission.commits):
            return task, task.attempt(submission)
        # The form fills in what its sender left alone, so nobody may change that between the reading and the writing.
        with transaction.atomic():
            visit.member.campaign = lock(visit.campaign)
            task = self.look_up(visit, **ids)
            return task, task.attempt(submit(task))


@dataclass(frozen=True)
class Download:
    """`make` takes a `Visit` and the route's ids, and gives an attachment. `parameters` describes the query. With a
    `chooser`, a browser that has given none of those gets that view first."""

    route: str
    name: str
    summary: str
    make: Callable[..., HttpResponse]
    tag: str
    media_type: str
    parameters: Mapping[str, str] = field(default_factory=dict)
    chooser: Callable[..., HttpResponse] | None = None


def command(
    route: str, name: str, summary: str, tag: str, *forms: type[ActionForm], **options: Any
) -> Callable[[Callable[..., Task]], Command]:
    """`route` is below `campaigns/<id>/`, and `name` is the page's. The options are `Command`'s."""
    return lambda look_up: Command(route, name, summary, look_up, tag, forms, **options)


def download(
    route: str, name: str, summary: str, tag: str, media_type: str, **options: Any
) -> Callable[[Callable[..., HttpResponse]], Download]:
    return lambda make: Download(route, name, summary, make, tag, media_type, **options)


def commands_in(*modules: ModuleType) -> list[Command | Download]:
    """Those that these modules declare, in their order."""
    found = (each for module in modules for each in vars(module).values() if isinstance(each, Command | Download))
    return list({each.name: each for each in found}.values())
