from evaluation.core.gold.sampling import Sampler
from wsd.core.analysis import Analysis
from wsd.core.mentions import Mention


def test_the_seed_alone_decides_the_sample_and_candidates_lose_their_ranking():
    def sample(seed, documents):
        sampler = Sampler(seed, 100)
        sampler.add("rare", Analysis("en", ["ms"], [Mention(0, 2, 0, 1, ("C", "D"), None)]))
        for number in documents:
            ranked = ("A", "B") if number % 2 else ("B", "A")
            mention = Mention(0, 4, 0, 1, ranked, ranked[0])
            sampler.add(str(number), Analysis("en", ["cold"], [mention]))
        return sampler.most_frequent(1)

    [(term, places)] = sample(1, range(300)).items()
    assert (term.candidates, len(set(places))) == (("A", "B"), 100)
    assert sample(1, range(300)) == sample(1, reversed(range(300))) != sample(2, range(300))
