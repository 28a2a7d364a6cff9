"""Times printing a force's 24 record sheets. Run it as `python -m scripts.timing.sheets`."""

import statistics
import time

import django

from scripts.timing.site import throwaway_site

UNITS, RUNS, TARGET_MS = 24, 9, 1000


def _measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from accounts.models import User
    from campaigns.catalogue.selectors import designs_in
    from campaigns.core.call import Call
    from campaigns.core.force_actions import found_force
    from campaigns.core.founding import start_campaign
    from campaigns.core.models import Campaign, Force
    from campaigns.roster.corrections import add_unit

    call_command("migrate", verbosity=0)
    user, campaign = User.objects.create_user("timer"), Campaign(name="Timing", year=3067)
    start_campaign(Call(campaign, user))
    found_force(Call(campaign, user), name="Timing", faction="mercenary", formation="lance", carried_over=True)
    force = Force.objects.get()
    heaviest = designs_in(campaign).filter(kind="mech", year__lte=campaign.year).defer(None).order_by("-bv", "key")
    for design in [design for design in heaviest if design.built][:UNITS]:
        add_unit(Call(campaign, user), force=force, design=design, crewed=True)
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    client.get(force.path)
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        content = b"".join(client.get(force.url("paper_force_sheets"), {"page": page}).content for page in (1, 2))
        times.append((time.process_time() - start) * 1000)
        assert content.count(b'class="diagram with-pips"') == UNITS
    print(
        f"{UNITS} sheets in two companies, {len(content) // 1000} kB: {times[0]:.0f} ms the first time, then "
        f"{statistics.median(times[1:]):.0f} ms at the median. The target is {TARGET_MS:,} ms."
    )


if __name__ == "__main__":
    with throwaway_site():
        django.setup()
        _measure()
