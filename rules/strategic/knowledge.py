"""What one side may know."""

from dataclasses import replace

from rules.strategic.state import Game, Post


def _as_seen(post: Post) -> Post:
    """The role and place of a revealed unit, without the orders that brought it there."""
    return replace(post, distance=0, first=None, recalled=False, seen_as=None)


def known_to(game: Game, side: int | None) -> Game:
    """The game without the other side's secrets. None stands for an onlooker, a GM included."""

    def own(key: int) -> bool:
        return game.pieces[key].side == side

    posts = {}
    for key, post in game.turn.posts.items():
        if own(key):
            posts[key] = post
        elif post.shown:
            posts[key] = _as_seen(post)
        elif post.seen_as:
            posts[key] = Post(post.seen_as.role, post.seen_as.site, shown=True)
    return replace(
        game.with_turn(posts=posts),
        lists={each: recruits for each, recruits in game.lists.items() if each == side},
        last_orders={key: order for key, order in game.last_orders.items() if own(key)},
        ended=None,
    )
