"""How much work each question gets, and how a search shares it out.

Work is counted in deals and playouts, never in seconds, so that a question has one answer.
"""

# Drawing hidden cards that fit the bids. Of several candidates for a deal, one is kept.
TRIAL_DEALS = 100  # which set the number of candidates. Raised, that varies less with the seed
FIRST_TRIAL_CANDIDATES = 4  # raised, the trial is dearer, and less often made twice
VARIANCE_FOR_A_SECOND_TRIAL = 4  # of a likelihood, over its mean. Raised, fewer second trials
MOST_CANDIDATES = 256  # raised, rare auctions get more effective deals, and take longer
MOST_CANDIDATES_IN_A_SURVEY = 32
BARS_TRIED = 12  # for rejecting candidates. Raised, the bar is set more finely
CANDIDATE_COST = 0.03  # in playouts
PLAYOUTS_A_DEAL = 4  # as a rule. Raised, more of the deals are effective, and each is dearer
MOST_MISSES = 5000  # a deal, of tangled conditions. Raised, rarer ones are dealt, and slowly
MEAN_WEIGHT = 32  # weights are whole numbers. Raised, they are finer, but reach their cap sooner

# Drawing hidden cards that fit the play. Intervals come from the differences between chains.
CHAINS = 16
LONGEST_CHAIN = 512
SHORTEST_STRIDE = 8  # steps from one deal to the next. Raised, deals are less alike, and dearer
LONGEST_STRIDE = 16  # raised, a lead has fewer deals, which are hardly less alike
DRAWING_SHARE = 1.5  # of a deal's playouts, that its steps may cost. Raised, strides are longer
WARM_UP_A_DEAL = 4  # steps of burn-in, for each deal of a chain. Raised, chances are less timid
SHORTEST_WARM_UP = 250
LONGEST_WARM_UP = 750
RARE_WARM_UP = 3  # times the shortest after a garde sans or contre, and its square after a chelem
SETTLING = 12  # steps, in place of a burn-in, for a chain that goes on from an earlier search's
SETTLING_A_CARD = 10  # more, for each played since. Raised, a review reads the last trick better
SLACK = 2.5  # a change is tested early once its gain is this far from 1. Raised, steps are dearer
STEP_COST = 0.1  # in playouts, for the bids and the écart
REPLAY_COST = 0.35  # more, for a whole play
# How far a seat strays from its level, as `players/leeway.py` explains: temperature and aside.
CLOSE_PLAY = (0.25, 0.005)
LOOSE_PLAY = (1.8, 0.3)
CARELESS_BIDS = 2  # times as soft as `club`'s. Raised, a garde contre tells less of the hand
# For each style, its share of the seats among `people`, and where the user names another level.
# Then how often it chooses as its level does, closely or loosely; as `club` does; as `beginner`
# does; and carelessly. More weak seats make the chances safer at a club, and vaguer among experts.
STYLES = {
    "close": (0.35, 0.96, (0.998, 0.0, 0.0, 0.0, 0.002)),
    "loose": (0.4, 0.02, (0.25, 0.62, 0.1, 0.0, 0.03)),
    "club": (0.06, 0.005, (0.0, 0.1, 0.86, 0.02, 0.02)),
    "beginner": (0.06, 0.005, (0.0, 0.05, 0.05, 0.87, 0.03)),
    "uneven": (0.09, 0.008, (0.0, 0.4, 0.25, 0.2, 0.15)),
    "careless": (0.04, 0.002, (0.0, 0.1, 0.05, 0.05, 0.8)),
}
HIDES_A_POIGNEE = 0.12
CHELEM_WITH_A_LOSER = 0.001
BLIND_SHARE = 0.02  # of each stated chance, for seats that fit no style. Raised, high chances fall

# A sampled score is never shown as exact: the draws may have missed a case that changes it.
SURPRISE = 25  # card points, by which such a case may differ. Raised, close cards tie more
MOVES_TO_A_NEW_CASE = 4  # of a chain. At 3, the intervals of close gaps are only just honest

# A race: after each round, the options that are out of contention stop.
FIRST_ROUND = 1000  # deals. Raised, hopeless options are played for longer
FIRST_ROUND_TO_A_PRECISION = 120  # which is asked of the two best alone
LARGEST_GROWTH = 4  # times the deals so far, in one round. Raised, options drop out later
GROWTH_TO_A_PRECISION = 1.6  # raised, there are fewer rounds, and the last goes further past it
SAFETY = 1.01  # times the deals that the interval asks for. Raised, a last round is rarer
DROP_OUT_MARGINS = 1.5  # half-widths of its interval, behind the best. Raised, fewer drop out
CONTROL_CANDIDATES = 8  # a control variate centred on n draws takes out 1 - 1/n of what it could
DEARER_AFTER_BIDS = 2  # times, to draw a candidate. Raised, the controls are centred on fewer
DEALS_TO_FIT_THE_CONTROLS = 200  # effective ones. Raised, short races go without control variates
SLOPE_TRIAL_SHARE = 0.04  # of a survey's deals, on which its controls' slopes are fitted
SMALLEST_SLOPE_TRIAL = 300
WORTH_A_TRIAL = 6  # times its deals. With fewer, a survey goes without control variates

# A bid, in `evaluate_hand`.
BID_DEALS = 10_000
CALL_DEALS = 2500
PRECISION_CAP = 1_000_000  # deals, unless the user gives another cap
HARDLY_STANDS = 0.05  # a bid that stands less often is only a pass with a risk, and is not advised
A_HANDFUL = 10  # effective deals: with fewer, a figure about a bid that stands is not given
FEW_DEALS = 200  # with fewer effective ones, the answer says that it is rough

# A kind of hand. To see how often each bid is the best, some hands are evaluated one by one.
DEALS_FOR_A_HAND = 50  # of those for the whole kind
MOST_HANDS_OF_A_KIND = 2000
DEALS_OF_EACH_HAND = 200

# A worksheet.
WORKSHEET_PRECISION = 3.0  # of the gap between the two best bids
NEAR = 0.1  # of a threshold of the fitted count
SCREENING_PLAYOUTS = 10_000  # for a call, an écart or a lead, to see whether it is worth setting
FINAL_SEARCH = 4  # times as many, for its answer, on other deals
DEALS_FOR_AN_EXERCISE = 3000  # that are looked at, at most
SEARCHES_FOR_AN_EXERCISE = 30
CARD_SCREENING_PLAYOUTS = 3000  # in the play, where most positions are not worth setting
EXERCISE_POSITIONS = 20_000_000  # that the solver may search for an ending
CLEAR_SOLUTION = 4  # card points, that every other card of an ending must lose

# Any decision, in `advise`. A budget of playouts gives a late position more deals.
CARD_PLAYOUTS = 20_000
# The rounds of a card's race: each one's share of the budget, and the most cards that it takes on.
CARD_ROUNDS = ((0.08, 24), (0.14, 7), (0.28, 4), (0.5, 3))
SHORTEST_ROUND = 3  # deals of each chain
FEWEST_TO_RACE = 4000  # playouts. A smaller search has one round
OTHER_PLAYOUTS = 40_000  # for a call or an announcement, on which more hangs
FEWEST_PLAYOUTS = 100
MOST_PLAYOUTS = 10**7
READING_DEALS = 3000  # for the hidden cards alone
FEWEST_DEALS = 24
MOST_DEFAULT_DEALS = 10_000
MOST_ADVICE_DEALS = 10**8
MOST_ECART_DEALS = 10**7

# Among cards that the score leaves level.
SCORE_WEIGHT = 0.4  # against the card points, which vary less. Raised, ties are broken noisily
TIE_MARGINS = 0.5  # of the interval's half-width: a card that is further behind on those drops out

# What is worth saying.
LEAST_REASON = 0.03  # a difference between two chances. Raised, fewer reasons are given
CLEAR_REASON = 1.4  # times the half-width of its interval
SHARE_EXPLAINED = 0.3  # of a gain, by the card or the bonus that an idea is about
WORTH_TELLING = 0.2  # the chance of a ruff, or of a card's second place

# An écart, by successive halving. The finalists are estimated again on fresh deals.
ECART_DEALS = 5000  # for the final estimates
SPARE_TRUMPS = 2  # when trumps must go, they are chosen among the lowest, with so many over
ECART_FINALISTS = 6
ECART_FOILS = 2  # raised, more of its ideas can be borne out, and the final takes longer
ROUND_PLAYOUTS = 3  # for each deal of the final
FEWEST_ROUND_DEALS = 4
SURVIVORS = 0.25  # of each round. Raised, there are more rounds, and a good écart is lost less
ECARTS_IN_THE_RACE = 15

# A review. Losses are in card points, at what one is worth to the seat.
REVIEW_PLAYOUTS = 12_000  # for each search
SUSPICION = 0.5  # half-widths under a doubtful loss, to end a card's race. Lowered, errors slip by
SECOND_OPINION_SHARE = 0.4  # as many again, to measure an error. Raised, more small ones are sure
BID_GRADE_PRECISION = 0.5  # raised, a bid's race ends sooner
SEVERITIES = (1.5, 4.0, 10.0)  # doubtful, error, blunder. Raised, a review is more lenient
SURE_LOSS = 0.5  # a game has dozens of decisions, so some intervals would clear 0 by chance
HINDSIGHT_DEALS = 60  # with every hand in the open
BAD_LUCK = 12.5  # what another choice must gain as the cards lay. Raised, fewer are unlucky

# Endings. The solver's work is counted in positions, each a card that it tries.
SOLVE_POSITIONS = 300_000_000  # about half a minute
MOST_POSITIONS = 10**13
POSITIONS_GROWTH = 1.45  # for each card left. Raised, fewer endings are taken to be within reach
PROOF_POSITIONS = 2_000_000  # for every layout. Raised, proofs start earlier, and advice is slower
MOST_LAYOUTS = 8000  # each takes 2 kB
ACQUITTAL_POSITIONS = 3_000_000  # for the likely layouts. Raised, earlier cards are acquitted
LAYOUT_CHAINS = 8
LAYOUTS_A_CHAIN = 8
FEWEST_LAYOUTS = 16  # that were solved, to acquit a card
TURNING_POINT_POSITIONS = 10_000_000  # raised, a review looks further back
TAP_POSITIONS = 2_000_000  # for the cards' values with hands face up. Raised, more are exact
LONG_SHOT = 2  # times that, for an ending that is still tried, since many are easier than usual
TAP_PLAYOUTS = 3000  # where they are not exact
LINE_CHAINS = 3  # whose deals a typical line is chosen among
LINES_A_CHAIN = 12
SPARSE_STRIDE = 15  # steps between deals, where only a few are drawn

# `master`. Its budget keeps a card under 0.15 s. Raised, it plays better, and more slowly.
MASTER_PLAYOUTS = {3: 3300, 4: 4700, 5: 5400}
MASTER_ECART_CARDS = 4  # an écart gets the budget of so many cards
MASTER_ROUNDS = 4  # after each, half of the rivals to `expert`'s choice drop out
MASTER_FINALISTS = 2  # or all but so many
MASTER_CHAINS = 4  # raised, the deals are more varied, and more of the budget goes to warm up
MASTER_STRIDE = 3  # at the lead
STRIDE_GROWTH = 5  # times that, by the last trick. Raised, it has fewer deals, and less alike
CHEAPEST_STEP = 0.12  # in playouts, as measured on its own chains
DEAREST_STEP = 0.68
MASTER_FEW_TRICKS = 5  # with fewer left, there are few layouts, and the budget shrinks
MASTER_LEAST_GAIN = 0.1  # card points. Raised, it keeps to more of `expert`'s cards
MASTER_SCORE_WEIGHT = 0.2  # against the card points. Raised, it takes more risks for the contract
MASTER_DOUBT = 1.5  # standard errors. Raised, it keeps to more of `expert`'s bids and announcements
MASTER_POSITIONS = 400_000  # of the solver. Raised, it has its say earlier
POSITION_COST = 0.003  # in playouts
MASTER_LAYOUTS = 64
MASTER_ECARTS = 32  # drawn, some of them alike
ECART_TEMPERATURE = 2.0  # raised, they differ more from `expert`'s

# Whole donnes.
SIMULATION_DEALS = 100_000
MATCH_DEALS = 50_000
MATCH_DEALS_WITH_A_FUNCTION = 500  # Python makes each of its decisions
MATCH_DEALS_WITH_MASTER = 50  # which take some minutes
TEMPERATURE = 0.8  # of the expert, when a deal is played several times. Raised, it plays worse
FIELD_TABLES = 400  # that play a board again. Raised, a note is finer, and a donne ends later
FIELD_TEMPERATURE = 0.4  # of the bot in a person's seat. Raised, the field is wider, and weaker
CURVE_END = 0.025  # of the deals of its best known point. Raised, a curve is shorter, and smoother
THIN = 30  # a cell of a report with fewer effective deals has no estimate
