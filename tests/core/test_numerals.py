from yuanzhuo.core.numerals import to_chinese, to_int


def test_every_written_number_reads_back():
    assert all(to_int(to_chinese(number)) == number for number in range(1, 10_000))


def test_other_spellings():
    assert [to_int(text) for text in ("七零五", "705", "两百", "一〇", "十")] == [705, 705, 200, 10, 10]
