"""The real command takes a stake with a currency sign, in a flag and in the lobby."""

from tests.plain_play import HOST


def test_a_stake_with_a_currency_sign_becomes_a_bare_number(start):
    ann = start("ann", *HOST, "--name", "Ann", "--stake", "$0.75")
    ann.type("rules")
    ann.expect("Each chip is worth 0.75")
    for typed, stake in [("stake 0,25 €", "0.25"), ("Stake = £ 2", "2"), ("stake $0.10", "0.10")]:
        ann.type(f"rules {typed}")
        ann.expect(f"The rules have changed. You play for money, at {stake} for each chip")
