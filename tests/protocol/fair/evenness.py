"""This helper judges whether random results are spread evenly."""


def is_even(counts, cells, freedom=None):
    """Whether the counts are spread evenly over so many cells, by Pearson's chi-square test.

    The limit of five standard deviations is passed by chance far less than once in 1,000.
    """
    expected = counts.total() / cells
    freedom = freedom or cells - 1
    empty_cells = [0] * (cells - len(counts))
    seen = [*counts.values(), *empty_cells]
    chi_square = sum((count - expected) ** 2 / expected for count in seen)
    return chi_square < freedom + 5 * (2 * freedom) ** 0.5
