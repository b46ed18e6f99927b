"""One made-up hand as each of the other sites would write it.

Bo posts 0.50 and folds. Ann raises to 3 and bets 4 on the flop, and Zoë calls both. Zoë folds to 10 on the
turn. The pot is 14.50, of which 0.70 is raked.
"""

NETS = [-0.5, -7, 6.8]
"""From the small blind round."""

WINAMAX = """\
Winamax Poker - CashGame - HandId: #1234567890123456789-42-1709967909 - Holdem no limit (0.50€/1€) - 2024/03/09 07:05:09 UTC
Table: 'Wren' 5-max (real money) Seat #1 is the button
Seat 1: Ann (100€)
Seat 2: Bo (50€)
Seat 3: Idle One (0€)
Seat 5: Zoë (1080.25€)
*** ANTE/BLINDS ***
Bo posts small blind 0.50€
Zoë posts big blind 1€
Dealt to Ann [Ah Th]
*** PRE-FLOP ***
Ann raises 2€ to 3€
Bo folds
Zoë calls 2€
*** FLOP *** [Kd 7c 2s]
Zoë checks
Ann bets 4€
Zoë calls 4€
*** TURN *** [Kd 7c 2s][9h]
Zoë checks
Ann bets 10€
Zoë folds
Ann collected 23.80€ from pot
*** SUMMARY ***
Total pot 23.80€ | Rake 0.70€
Board: [Kd 7c 2s 9h]
Seat 1: Ann (button) won 23.80€
"""

WPN = """\
Hand #77000001 - Holdem(No Limit) - $0.50/$1.00 - 2024/03/09 07:05:09 UTC
Wren 6-max Seat #1 is the button
Seat 1: Ann ($100.00)
Seat 2: Bo ($50.00)
Seat 3: Idle One ($0.00) is sitting out
Seat 5: Zoë ($1080.25)
Bo posts the small blind $0.50
Zoë posts the big blind $1.00
*** HOLE CARDS ***
Dealt to Ann [Ah Th]
Ann raises $3.00 to $3.00
Bo folds
Zoë calls $2.00
*** FLOP *** [Kd 7c 2s]
Main pot $6.20 | Rake $0.30
Zoë checks
Ann bets $4.00
Zoë calls $4.00
*** TURN *** [Kd 7c 2s] [9h]
Main pot $13.80 | Rake $0.70
Zoë checks
Ann bets $10.00
Zoë folds
Uncalled bet ($10.00) returned to Ann
Ann does not show
*** SUMMARY ***
Total pot $13.80 | Rake $0.50 | JP Fee $0.20
Board [Kd 7c 2s 9h]
Seat 1: Ann did not show and won $13.80
Seat 2: Bo (small blind) folded on the Pre-Flop
Seat 5: Zoë (big blind) folded on the Turn
"""

OLD_WPN = """\
Game started at: 2024/3/9 7:5:9
Game ID: 77000001 0.50/1 Wren (Hold'em)
Seat 1 is the button
Seat 1: Ann (100).
Seat 2: Bo (50).
Seat 3: Idle One (20).
Seat 5: Zoë (1080.25).
Player Bo has small blind (0.50)
Player Zoë has big blind (1)
Player Idle One wait BB
Player Bo received a card.
Player Bo received a card.
Player Zoë received a card.
Player Zoë received a card.
Player Ann received card: [Ah]
Player Ann received card: [10h]
Player Ann raises (3)
Player Bo folds
Player Zoë calls (2)
*** FLOP ***: [Kd 7c 2s]
Player Zoë checks
Player Ann bets (4)
Player Zoë calls (4)
*** TURN ***: [Kd 7c 2s] [9h]
Player Zoë checks
Player Ann bets (10)
Player Zoë folds
Uncalled bet (10) returned to Ann
------ Summary ------
Pot: 13.80. Rake 0.70
Board: [Kd 7c 2s 9h]
*Player Ann mucks (does not show cards). Bets: 7. Collects: 13.80. Wins: 6.80.
Player Bo does not show cards.Bets: 0.50. Collects: 0. Loses: 0.50.
Player Zoë does not show cards.Bets: 7. Collects: 0. Loses: 7.
Game ended at: 2024/3/9 7:6:1
"""

IGNITION = """\
Ignition Hand #77000001 TBL#5 HOLDEM No Limit - 2024-03-09 07:05:09
Seat 1: Dealer [ME] ($100 in chips)
Seat 2: Small Blind ($50 in chips)
Seat 5: Big Blind ($1,080.25 in chips)
Dealer  [ME] : Set dealer [1]
Small Blind : Small Blind $0.50
Big Blind : Big blind $1
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [Ah Th]
Small Blind : Card dealt to a spot [8c 3d]
Big Blind : Card dealt to a spot [7s 6s]
Dealer  [ME] : Raises $3 to $3
Small Blind : Folds (timeout)
Big Blind : Calls $2
*** FLOP *** [Kd 7c 2s]
Big Blind : Checks
Dealer  [ME] : Bets $4
Big Blind : Calls $4
*** TURN *** [Kd 7c 2s] [9h]
Big Blind : Checks
Dealer  [ME] : Bets $10
Big Blind : Folds
Dealer  [ME] : Return uncalled portion of bet $10
Dealer  [ME] : Does not show [Ah Th] (High Card)
Dealer  [ME] : Hand result $13.80
*** SUMMARY ***
Total Pot($14.50)
Board [Kd 7c 2s 9h ]
"""

IPOKER = """\
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general>
<mode>real</mode>
<gametype>Holdem NL €0.50/€1</gametype>
<tablename>Wren</tablename>
<tablecurrency>EUR</tablecurrency>
<startdate>2024-03-09 07:00:00</startdate>
<currency>USD</currency>
<nickname>Ann</nickname>
</general>
<game gamecode="77000001">
<general>
<startdate>2024-03-09 07:05:09</startdate>
<players>
<player seat="1" name="Ann" chips="€100" dealer="1" win="€23.80" bet="€17"/>
<player name="Bo" seat="2" chips="€50" dealer="0" win="€0" bet="€0.50"/>
<player seat="3" name="" chips="€0" dealer="0" win="€0" bet="€0"/>
<player seat="5" name="Zoë" chips="€1,080.25" dealer="0" win="€0" bet="€7"/>
</players>
</general>
<round no="0">
<action no="1" player="Bo" type="1" sum="€0.50"/>
<action no="2" player="Zoë" type="2" sum="€1"/>
</round>
<round no="1">
<cards type="Pocket" player="Ann">HA H10</cards>
<action no="3" player="Ann" type="23" sum="€3"/>
<cards type="Pocket" player="Bo">X X</cards>
<action no="4" player="Bo" type="0" sum="€0"/>
<action no="5" player="Zoë" type="3" sum="€2"/>
</round>
<round no="2">
<cards type="Flop" player="">DK C7 s2</cards>
<action no="6" player="Zoë" type="4" sum="€0"/>
<action no="8" player="Zoë" type="3" sum="€4"/>
<action no="7" player="Ann" type="5" sum="€4"/>
</round>
<round no="3">
<cards type="Turn" player="">H9</cards>
<action no="9" player="Zoë" type="4" sum="€0"/>
<action no="10" player="Ann" type="5" sum="€10"/>
<action no="11" player="Zoë" type="0" sum="€0"/>
</round>
</game>
</session>
"""

PACIFIC = """\
#Game No : 77000001
***** 888poker Hand History for Game 77000001 *****
$0.50/$1 Blinds No Limit Holdem - *** 09 03 2024 07:05:09
Table Wren 6 Max (Real Money)
Seat 1 is the button
Total number of players : 3
Seat 1: Ann ( $100 )
Seat 2: Bo ( $50 )
Seat 5: Zoë ( $1,080.25 )
Bo posts small blind [$0.50]
Zoë posts big blind [$1]
** Dealing down cards **
Dealt to Ann [ Ah, Th ]
Ann raises [$3]
Bo folds
Zoë calls [$2]
** Dealing flop ** [ Kd, 7c, 2s ]
Zoë checks
Ann bets [$4]
Zoë calls [$4]
** Dealing turn ** [ 9h ]
Zoë checks
Ann bets [$10]
Zoë folds
** Summary **
Ann collected [ $13.80 ]
"""

PARTY = """\
Game #66 starts.
#Game No : 66
***** Hand History for Game 77000001 *****
$100 USD NL Texas Hold'em - Saturday, March 09, 07:05:09 EST 2024
Table Wren (Real Money)
Seat 1 is the button
Total number of players : 3/6
Seat 5: Zoë ( $1,080.25 USD )
Seat 1: Ann ( $100 USD )
Seat 2: Bo ( $50 USD )
Bo posts small blind [$0.50 USD].
Zoë posts big blind [$1 USD].
** Dealing down cards **
Dealt to Ann [  Ah Th ]
Ann raises [$3 USD]
Bo: Zoë calls [$9 USD]
Bo folds
Zoë will be using their time bank for this hand.
Zoë calls [$2 USD]
** Dealing Flop ** [ Kd, 7c, 2s ]
Zoë checks
Ann bets [$4 USD]
Zoë calls [$4 USD]
** Dealing Turn ** [ 9h ]
Zoë checks
Ann bets [$10 USD]
Zoë folds
Ann does not show cards.
Ann wins $23.80 USD
"""

NEW_PARTY = """\
***** Hand History For Game 1709967909abc *****
0.50/1.00 Texas Holdem Game Table (NL) - Sat Mar 09 07:05:09 EST 2024
Table Wren (Real Money) -- Seat 1 is the button
Total number of players : 3/6
Seat 1: Ann ($100)
Seat 2: Bo ($50)
Seat 5: Zoë ($1,080.25)
Bo posts small blind (0.50)
Zoë posts big blind (1)
** Dealing down cards **
Dealt to Ann [ Ah, Th ]
Ann raises 3 to 3
Bo folds
Zoë calls (2)
** Dealing Flop ** : [ Kd, 7c, 2s ]
Zoë checks
Ann bets (4)
Zoë calls (4)
** Dealing Turn ** : [ 9h ]
Zoë checks
Ann bets (10)
Zoë folds
** Summary **
Main Pot: $13.80 Rake: $0.70
Board: [ Kd, 7c, 2s, 9h ]
Ann balance $106.80, bet $17, collected $23.80, net +$6.80
Bo balance $49.50, lost $0.50 (folded)
Zoë balance $1,073.25, lost $7 (folded)
"""

SITES = {
    "winamax": WINAMAX,
    "wpn": WPN,
    "wpn, old": OLD_WPN,
    "ignition": IGNITION,
    "ipoker": IPOKER,
    "888": PACIFIC,
    "partypoker": PARTY,
    "partypoker, new": NEW_PARTY,
}
