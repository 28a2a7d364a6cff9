"""The pages that have a twin, by their routes' names. A test fails while a page that writes is missing."""

from campaigns.battles.report_form import ReportForm
from campaigns.battles.views import DeployForm
from campaigns.catalogue.forms import DesignForm, FiguresForm, PlaceForm
from campaigns.contracts import forms as contracts
from campaigns.core.features import features
from campaigns.core.forms import ReasonForm, RequiredReasonForm
from campaigns.core.views import forms as core
from campaigns.core.views.journal import UndoForm
from campaigns.core.views.notices import WebhookForm
from campaigns.hub.api import special
from campaigns.hub.api.twins import WHICH_LIST, Download, Twin
from campaigns.imports.forces.force_form import ForceFileForm
from campaigns.imports.forces.record_form import RecordForm
from campaigns.imports.uploads.forms import DropForm, OptionsForm
from campaigns.market import forms as market
from campaigns.opposition import forms as opposition
from campaigns.reference.house_views import RulesetForm, TableForm
from campaigns.roster.forms import construction, corrections, upkeep
from campaigns.roster.views.company import FirstUnitForm
from campaigns.squads import fight_forms
from campaigns.squads import forms as squads
from campaigns.story.views import AwardForm, WriteUpForm
from campaigns.strategic import setup_forms as strategic
from campaigns.strategic.play_views import FORMS as MOVE_FORMS
from campaigns.tracker.forms import GameForm
from campaigns.tracks import desk_forms
from campaigns.tracks import forms as tracks
from campaigns.tracks.joint.views import SharesForm
from campaigns.transfer.views import DeleteForm

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

CALLS: dict[str, dict[str, Twin | Download]] = {
    "Campaign": {
        "settings": Twin("Change the campaign's settings", core.SettingsForm),
        "rules_change": Twin("Change a table of house rules", TableForm, by=special.HouseRules),
        "rules_import": Twin("Replace the house rules", RulesetForm),
        "rules_export": Download("The house rules as a file", "application/toml"),
        "discord_connect": Twin("Connect a Discord channel", WebhookForm),
        "discord_disconnect": Twin("Disconnect Discord"),
        "archive": Twin("Archive the campaign"),
        "campaign_reopen": Twin("Reopen an archived campaign"),
        "campaign_delete": Twin("Delete the campaign for good", DeleteForm, by=special.Unjournaled),
        "send_again": Twin("Send failed notifications again"),
    },
    "People": {
        "invite": Twin("Make an invitation", core.InviteForm),
        "revoke": Twin("Revoke an invitation"),
        "member_role": Twin("Change a member's role", core.RoleForm),
        "member_remove": Twin("Remove a member, or leave"),
        "claim_renew": Twin("Make a new link to an unclaimed place"),
        "claim_withdraw": Twin("Give up an unclaimed place"),
        "seat": Twin("Seat a player in a force", core.SeatForm),
    },
    "Journal": {
        "undo": Twin("Undo an entry, with a preview", UndoForm, by=special.Undo),
        "approval": Twin("Grant a request", core.ApproveForm),
        "decline": Twin("Decline a request", ReasonForm),
        "withdraw": Twin("Withdraw a request"),
        "paper_ledger_csv": Download("The ledger as CSV", "text/csv"),
        "paper_ledger_xlsx": Download("The ledger as a workbook", XLSX),
    },
    "Forces": {
        "force_new": Twin("Found a force", core.FoundForceForm),
        "force_edit": Twin("Edit a force", core.EditForceForm),
        "purse": Twin("Set a force's purse", core.PurseForm),
        "grant_cp": Twin("Grant Construction Points", core.GrantCpForm),
        "plan": Twin("Plan a unit with CP", construction.PlanForm),
        "plan_lance": Twin("Plan a standard lance"),
        "ready_made": Twin("Take a ready-made lance"),
        "replan": Twin("Change a planned unit's crew", construction.ReplanForm),
        "plan_roll": Twin("Roll a planned unit's design", construction.RollDesignForm),
        "plan_book": Twin("Enter a planned unit's design from a book", construction.BookResultForm),
        "plan_drop": Twin("Drop a planned unit", ReasonForm),
        "roll_all": Twin("Roll every planned unit's design"),
        "first_unit": Twin("Buy a new company's unit", FirstUnitForm),
        "return_unit": Twin("Return a new company's unit"),
        "submit": Twin("Submit a force to a GM"),
        "convert": Twin("Convert money, with a preview", upkeep.ConvertForm),
        "halt_sale": Twin("Halt a forced sale", RequiredReasonForm),
        "disband": Twin("Disband a force"),
        "force_mul": Download("A force as a MegaMek list", "application/xml"),
        "paper_roster_csv": Download("A roster as CSV", "text/csv"),
        "paper_roster_xlsx": Download("A roster as a workbook", XLSX),
    },
    "Units and crews": {
        "repairs": Twin("Repair, rearm and heal", upkeep.RepairsForm),
        "assign": Twin("Assign a crew to a unit", upkeep.AssignForm),
        "unit_edit": Twin("Edit a unit's name and notes", upkeep.UnitNotesForm),
        "refit": Twin("Refit a unit", upkeep.RefitForm),
        "equip": Twin("Reequip infantry", upkeep.InfantryRefitForm),
        "field_guns": Twin("Buy field guns", upkeep.FieldGunForm),
        "rebuild": Twin("Rebuild a platoon or squad", upkeep.RebuildForm),
        "crew_edit": Twin("Edit a crew's name and notes", upkeep.CrewNotesForm),
        "train": Twin("Train a crew", upkeep.TrainForm),
        "specialize": Twin("Specialize infantry", upkeep.SpecializeForm),
        "dismiss": Twin("Dismiss a crew"),
        "add_unit": Twin("Add a unit as it stands", corrections.AddUnitForm),
        "add_crew": Twin("Add a crew as it stands", corrections.AddCrewForm),
        "award_xp": Twin("Award experience", corrections.AwardXpForm),
        "unit_correct": Twin("Correct a unit", corrections.CorrectUnitForm),
        "crew_correct": Twin("Correct a crew", corrections.CorrectCrewForm),
    },
    "Market": {
        "buy_rolls": Twin("Pay for availability rolls"),
        "ask_unit": Twin("Look for a unit", market.UnitSearchForm),
        "ask_equipment": Twin("Look for equipment", market.EquipmentSearchForm),
        "search_roll": Twin("Roll for an approved search", market.OwnDiceForm),
        "search_book": Twin("Enter a find from a book", construction.BookResultForm),
        "offer": Twin("Buy what is on offer", market.BuyUnitForm, market.PlatoonGearForm),
        "hire_crew": Twin("Hire a crew", market.HireCrewForm),
        "hire_infantry": Twin("Hire infantry", market.HireInfantryForm),
        "sell": Twin("Sell units", market.SellForm),
    },
    "Tracks": {
        "buy_track": Twin("Buy a track", tracks.OptionsForm),
        "refit_track": Twin("Take a refit track", tracks.OptionsForm),
        "join_track": Twin("Join another force's track", SharesForm),
        "stand_down": Twin("Stand down from a track"),
        "open_track": Twin("Open a track to a force", tracks.OpenTrackForm),
        "generate_next_tracks": Twin("Generate a force's next tracks"),
        "track_new": Twin("Write a track", tracks.TrackForm),
        "track_edit": Twin("Edit a track", tracks.TrackForm),
        "track_copy": Twin("Copy a track", tracks.TrackForm),
        "track_remove": Twin("Remove a track"),
        "tracks_change": Twin("Change several tracks", desk_forms.SeveralForm),
        "track_generate": Twin("Generate tracks", desk_forms.GeneratorForm, by=special.Generator),
        "track_import": Twin("Import a track pack", desk_forms.ImportForm),
        "track_pack": Twin("Add the shipped tracks"),
        "track_export": Download("The tracks as a pack", "application/toml"),
    },
    "Battles": {
        "deploy": Twin("Deploy units", DeployForm),
        "report": Twin("File a report, or as a GM confirm it", ReportForm, by=special.Report),
        "draft": Twin("Save a report's draft", ReportForm, by=special.Draft, page="report", suffix="draft/"),
        "agree": Twin("Confirm the other side's report"),
        "dispute": Twin("Dispute a report", RequiredReasonForm),
        "reopen": Twin("Take or send a report back", ReasonForm),
        "opposition_generate": Twin("Generate the other sides", opposition.GenerateForm),
        "opposition_add": Twin("Add a unit to another side", opposition.UnitForm),
        "opposition_reroll": Twin("Reroll a generated force", opposition.RecipeForm),
        "opposition_fit": Twin("Fit a generated force to the deployment"),
        "opposition_reveal": Twin("Reveal a generated force"),
        "opposition_unit_pin": Twin("Pin a generated unit", opposition.PinForm),
        "opposition_unit_reroll": Twin("Reroll a generated unit"),
        "opposition_unit_swap": Twin("Swap a generated unit", opposition.UnitForm),
        "opposition_unit_remove": Twin("Remove a generated unit"),
        "battle_mul": Download("A battle as a MegaMek list", "application/xml", (WHICH_LIST,)),
    },
    "Tracker": {"game_new": Twin("Set up a one-off game", GameForm)},
    "Contracts": {
        "contract_new": Twin("Make a contract, with every option", contracts.ContractForm),
        "league_night": Twin("Pair a league night", contracts.LeagueForm),
        "bid": Twin("Seal a bid, with a preview", contracts.BidForm),
        "pass_bid": Twin("Pass on a contract"),
        "contract_close": Twin("Close the bidding"),
        "list": Twin("Lock a force list", contracts.ListForm),
        "borrow": Twin("Ask to borrow units"),
        "lend": Twin("Answer a request to borrow", contracts.LendForm),
        "support": Twin("Choose support", contracts.SupportForm),
        "clauses": Twin("Lock clauses", contracts.ClausesForm),
        "reveal": Twin("Reveal secret hexes", contracts.RevealForm),
        "pass_over": Twin("Pass over a company"),
        "contract_void": Twin("Void a contract", RequiredReasonForm),
    },
    "Strategic turns": {
        "strategic_start": Twin("Start a strategic game", strategic.StartForm),
        "strategic_type_costs": Twin("Type in a design's costs", strategic.CostsForm),
        "strategic_move": Twin("Make the move that is due", *MOVE_FORMS.values()),
        "strategic_ground": Twin("Choose a fight's home edge and mapsheets", strategic.GroundForm),
        "strategic_result": Twin("Name a fight's result", strategic.ResultForm),
        "strategic_concede_fight": Twin("Concede a fight"),
        "strategic_concede": Twin("Concede a strategic game"),
        "strategic_pass": Twin("Pass over a side", strategic.PassForm),
        "strategic_correct": Twin("Correct a side's points", strategic.CorrectionForm),
        "strategic_void_turn": Twin("Void a turn", RequiredReasonForm),
        "strategic_void": Twin("Void a strategic game", RequiredReasonForm),
    },
    "Squads": {
        "squad_new": Twin("Form a squad", squads.SquadForm),
        "squad_edit": Twin("Edit a squad", squads.SquadForm),
        "squad_disband": Twin("Disband a squad"),
        "soldier_add": Twin("Add soldiers", squads.SoldierForm),
        "soldier_equip": Twin("Equip a soldier", squads.SoldierForm),
        "soldier_dismiss": Twin("Take a soldier out of a squad"),
        "firefight_new": Twin("Start a firefight", squads.FirefightForm),
        "firefight_join": Twin("Bring a squad into a firefight", squads.JoinForm),
        "firefight_attack": Twin("Attack with a soldier", fight_forms.AttackForm, by=special.Attack),
        "firefight_outsider": Twin("Attack with someone on no sheet", fight_forms.AttackForm, by=special.Attack),
        "firefight_correct": Twin("Set a soldier's state", fight_forms.StateForm, by=special.Deed),
        "firefight_note": Twin("Add a note to a firefight", fight_forms.NoteForm, by=special.Deed),
        "firefight_take_back": Twin("Take back a line of a firefight", ReasonForm, by=special.Deed),
    },
    "Designs and files": {
        "design_new": Twin("Type in a design", DesignForm),
        "design_figures": Twin("Enter a design's missing figures", FiguresForm),
        "table_filing": Twin("Say where an imported table belongs", PlaceForm),
        "upload": Twin("Send files, or pasted text", DropForm, by=special.Drop),
        "upload_preview": Twin("Import a file's designs and tables", OptionsForm, by=special.Import),
        "upload_rules": Twin("Import a file's house rules", RulesetForm),
        "upload_tracks": Twin("Import a file's tracks", desk_forms.ImportForm, by=special.DroppedPack),
        "force_import": Twin("Import a file's units into a force", ForceFileForm, by=special.ForceFile),
        "battle_record": Twin("Fill in a report's draft from a MegaMek file", RecordForm, by=special.Record),
    },
    "Story": {
        "story_write": Twin("Write up a battle", WriteUpForm),
        "story_take_down": Twin("Take a write-up down", ReasonForm),
        "story_bestow": Twin("Bestow an award", AwardForm),
        "story_withdraw": Twin("Withdraw an award", RequiredReasonForm),
        "story_publish": Twin("Make the story public"),
        "story_unpublish": Twin("Revoke the story's public link"),
    },
}

DONE = {command.name for feature in features() for command in feature.commands}
CALLS = {tag: {name: call for name, call in calls.items() if name not in DONE} for tag, calls in CALLS.items()}
urlpatterns = [call.route(name, tag) for tag, calls in CALLS.items() for name, call in calls.items()]
