"""Who may open each page of a campaign. The API's twins of the pages are held to the same table.

The rows in the address are the player's, and the rival plays no part in them. A stranger gets 404 everywhere. That a
page opens does not mean that its form goes through: the action has the last word."""

ROLES = ("spectator", "rival", "player", "gm")
MEMBERS, PLAYERS, OWNER_AND_GM, OWNER, GM = set(ROLES), set(ROLES[1:]), {"player", "gm"}, {"player"}, {"gm"}

TABLE = (
    (
        MEMBERS,
        """
        home pulse notifications people approval journal entry ledger rules calculators glossary rules_export export
        force former build unit crew afford risks market force_tracks tracks track track_export
        designs design design_suggestions tables imported_tables imported_table upload_progress
        battle opposition table game game_log tracker tracker_log force_mul battle_mul
        contracts standings contract contract_sheet
        strategic strategic_costs strategic_game strategic_replay strategic_fight
        squads squad squad_sheet ambush_charts ambush_movement ambush_actions firefight firefight_soldier
        story story_battle story_charts story_force story_pilots story_memorial story_share
        paper_ledger_csv paper_ledger_xlsx paper_roster_csv paper_roster_xlsx
        paper_roster paper_track paper_briefing paper_report paper_blank
        """,
    ),
    (
        PLAYERS,
        """
        upload force_new design_new design_figures game_new contract_new
        strategic_start strategic_type_costs squad_new firefight_new firefight_join
        """,
    ),
    (
        OWNER_AND_GM,
        """
        member_remove force_edit withdraw disband story_write story_take_down
        plan plan_lance ready_made roll_all first_unit submit replan plan_roll plan_book plan_drop return_unit
        convert repairs assign unit_edit refit equip field_guns rebuild crew_edit train specialize dismiss
        buy_rolls ask_unit ask_equipment hire_crew hire_infantry sell offer search_roll search_book
        generate_next_tracks buy_track refit_track join_track stand_down
        deploy report agree dispute reopen opposition_generate opposition_fit game_add tracker_add
        squad_edit squad_disband soldier_add soldier_equip soldier_dismiss
        firefight_note firefight_outsider firefight_take_back firefight_attack firefight_correct
        """,
    ),
    # Sealed choices, which not even a GM makes for another.
    (
        OWNER,
        """
        bid pass_bid list borrow lend support clauses reveal
        strategic_move strategic_concede strategic_concede_fight strategic_result strategic_ground
        """,
    ),
    (
        GM,
        """
        settings rules_change rules_import discord_connect discord_disconnect send_again table_filing
        archive campaign_reopen campaign_delete claims claim_renew claim_withdraw
        member_role invite invitation revoke seat decline purse grant_cp halt_sale
        add_unit add_crew award_xp unit_correct crew_correct
        opposition_add opposition_reroll opposition_reveal
        opposition_unit_pin opposition_unit_reroll opposition_unit_swap opposition_unit_remove
        open_track track_new track_generate tracks_change track_import track_pack track_edit track_copy track_remove
        contract_close league_night
        contract_void pass_over strategic_pass strategic_correct strategic_void_turn strategic_void
        story_bestow story_withdraw story_publish story_unpublish
        """,
    ),
    # A player undoes only their own entries, and this one is the GM's.
    (GM, "undo"),
    # A file opens only to whoever sent it, and here that is the GM.
    (GM, "upload_preview upload_rules upload_tracks force_file force_import battle_record"),
)
WHO = {route: roles for roles, routes in TABLE for route in routes.split()}
