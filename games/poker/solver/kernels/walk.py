"""A pass over the tree: the opponent's range goes down each batch, and the player's values come back up."""

import numpy as np

from games.kit.jit import inlined, lean_inlined, lean_kernel, take_ticket
from games.kit.lanes import LANES
from games.poker.solver.kernels import decisions
from games.poker.solver.kernels.decisions import Place
from games.poker.solver.kernels.endings import Hands, settle_all
from games.poker.solver.kernels.state import (
    DEAL,
    FOLLOW,
    LEARN,
    Game,
    Pass,
    Scratch,
    Vectors,
)
from games.poker.solver.tree import Ints


@lean_inlined
def _nodes_of(game: Game, batch: int) -> tuple[int, int]:
    span = game.tree.batches[batch]
    return game.tree.roots[span["first_round"]], game.tree.roots[span["end_round"]]


@lean_inlined
def _first_following(game: Game, batch: int) -> int:
    """The first round that follows from the batch, if any does."""
    batches = game.tree.batches
    number: int = batches[min(batches[batch]["first_next"], len(batches) - 1)]["first_round"]
    return number


@inlined  # A lean function may return no array.
def _hands_of(game: Game, board: int, player: int) -> Hands:
    return game.deals.hands[board, player, : game.deals.boards[board]["hands"][player]]


@lean_inlined
def _stored_at(game: Game, batch: int, board: int, player: int) -> int:
    earlier_boards = game.tree.batches[batch]["rows"][player] * game.deals.boards[board]["ahead"][player]
    start: int = game.starts[batch, player] + earlier_boards
    return start


@lean_inlined
def _padded(hands: Hands) -> int:
    return (len(hands) + LANES - 1) // LANES * LANES


@lean_kernel
def go_down(game: Game, walk: Pass, batch: int, board: int, scratch: Scratch) -> None:
    """From the reach at each root of the batch, fill all the rest, and value the folds and showdowns."""
    first, end = _nodes_of(game, batch)
    other = 1 - walk.player
    own, others = _hands_of(game, board, walk.player), _hands_of(game, board, other)
    start, hands, width = _stored_at(game, batch, board, other), _padded(others), scratch.reach.shape[1]
    for row in range(end - first):
        node = game.tree.nodes[first + row]
        kind, child, actions = node["kind"], node["first_child"] - first, node["children"]
        if kind == walk.player:
            for action in range(child, child + actions):
                scratch.source[action] = scratch.source[row]
        elif kind == other:
            place = Place(
                start + node["row"] * hands, scratch.source[row] * width, child * width, width, hands
            )
            if walk.aim == LEARN:
                decisions.play(game, scratch.reach, place, actions, walk.average_kept)
            else:
                decisions.play_average(game.averages, scratch.reach, place, actions)
            for action in range(child, child + actions):
                scratch.source[action] = action
    settle_all(game.tree.nodes[first:end], walk.player, scratch, own, others)


@lean_kernel
def come_up(game: Game, walk: Pass, batch: int, board: int, scratch: Scratch) -> None:
    """Value the rest of the batch's nodes, the last first."""
    first, end = _nodes_of(game, batch)
    own, values = _hands_of(game, board, walk.player), scratch.values
    start, hands, width = _stored_at(game, batch, board, walk.player), _padded(own), values.shape[1]
    to_next_board = game.tree.batches[batch]["rows"][walk.player] * hands
    for row in range(end - first - 1, -1, -1):
        node = game.tree.nodes[first + row]
        kind, actions = node["kind"], node["children"]
        place = Place(
            start + node["row"] * hands, row * width, (node["first_child"] - first) * width, width, hands
        )
        if kind == 1 - walk.player:
            decisions.add_up(values, place, actions)
        elif kind == walk.player and walk.aim == LEARN:
            decisions.learn(game.regrets, values, place, actions, walk.regret_kept, to_next_board)
        elif kind == walk.player and walk.aim == FOLLOW:
            decisions.follow(game.averages, values, place, actions)
        elif kind == walk.player:
            decisions.respond(values, place, actions)
        elif kind == DEAL:
            _share_out(scratch.dealt[node["first_child"] - _first_following(game, batch)], own, values[row])


@lean_inlined
def _share_out(dealt: Vectors, own: Hands, values: Vectors) -> None:
    """Give the hands that a swap of suits joins their mean.

    A solved card was counted once for each card that it stands for. On those others a hand fares as
    the hand that it is swapped for does on this one, so the mean is just the sum over all the cards.
    """
    start = 0
    while start < len(own):
        end, total = int(own[start]["end"]), np.float32(0)
        for place in range(start, end):
            total += dealt[place]
        for place in range(start, end):
            values[place] = total / np.float32(end - start)
        start = end


@lean_kernel
def _deal_in(game: Game, walk: Pass, batch: int, board: int, above: Scratch, scratch: Scratch) -> None:
    """Bring the opponent's range from each deal to the root that follows it."""
    span, first = game.tree.batches[batch], _nodes_of(game, batch)[0]
    others = _hands_of(game, board, 1 - walk.player)
    for number in range(span["first_round"], span["end_round"]):
        row = game.tree.roots[number] - first
        scratch.source[row] = row
        before, after = above.reach[above.source[game.tree.deal_rows[number]]], scratch.reach[row]
        for place in range(len(others)):
            after[place] = before[others[place]["before"]]
        for place in range(len(others), _padded(others)):
            after[place] = 0


@lean_kernel
def _deal_out(
    game: Game, walk: Pass, batch: int, board: int, parent: int, scratch: Scratch, dealt: Vectors
) -> None:
    """Add each root's values to those of the deal that it follows, in the batch `parent`."""
    span, first = game.tree.batches[batch], _nodes_of(game, batch)[0]
    own, share = _hands_of(game, board, walk.player), np.float32(game.deals.boards[board]["share"])
    for number in range(span["first_round"], span["end_round"]):
        found = scratch.values[game.tree.roots[number] - first]
        total = dealt[number - _first_following(game, parent)]
        for place in range(len(own)):
            total[own[place]["before"]] += share * found[place]


@lean_inlined
def _clear(dealt: Vectors) -> None:
    for row in range(dealt.shape[0]):
        for place in range(dealt.shape[1]):
            dealt[row, place] = 0


@lean_kernel
def walk_cards(
    game: Game,
    walk: Pass,
    batch: int,
    board: int,
    tickets: Ints,
    rooms: tuple[Scratch, Scratch, Scratch],
    by_card: Vectors,
) -> None:
    """All that follows a batch, on as many of the next cards as this thread gets to first.

    Each card has its own part of `by_card`, so the sum is the same on any number of threads.
    """
    batches, boards = game.tree.batches, game.deals.boards
    top, middle, bottom = rooms
    while True:
        card = take_ticket(tickets)
        if card >= len(by_card):
            return
        one_more, dealt = boards[board]["first_next"] + card, by_card[card]
        _clear(dealt)
        for second in range(batches[batch]["first_next"], batches[batch]["end_next"]):
            _deal_in(game, walk, second, one_more, top, middle)
            go_down(game, walk, second, one_more, middle)
            if batches[second]["first_next"] < batches[second]["end_next"]:
                _clear(middle.dealt)
            for third in range(batches[second]["first_next"], batches[second]["end_next"]):
                for two_more in range(boards[one_more]["first_next"], boards[one_more]["end_next"]):
                    _deal_in(game, walk, third, two_more, middle, bottom)
                    go_down(game, walk, third, two_more, bottom)
                    come_up(game, walk, third, two_more, bottom)
                    _deal_out(game, walk, third, two_more, second, bottom, middle.dealt)
            come_up(game, walk, second, one_more, middle)
            _deal_out(game, walk, second, one_more, batch, middle, dealt)
