from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts.hashers import Argon2Hasher
from tests.accounts.people import PASSWORD


def hashed_with(kibibytes):
    earlier = Argon2PasswordHasher()
    earlier.memory_cost, earlier.time_cost = kibibytes, 1
    return earlier.encode(PASSWORD, earlier.salt())


def test_any_earlier_hash_signs_in_and_only_a_weaker_one_is_replaced():
    hasher, weaker, stronger = Argon2Hasher(), hashed_with(1024), hashed_with(20 * 1024)
    own = hasher.encode(PASSWORD, hasher.salt())
    assert "$argon2id$v=19$m=19456,t=4,p=1$" in own
    assert [hasher.verify(PASSWORD, each) for each in (weaker, own, stronger)] == [True] * 3
    assert [hasher.must_update(each) for each in (weaker, own, stronger)] == [True, False, False]
    assert not hasher.verify("wrong", own)
