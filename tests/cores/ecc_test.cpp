// The ecc-p192 and ecc-b163 cores through their firmware driver, with the model and the RTL in lockstep.
#include <gtest/gtest.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/obj_mac.h>
#include <openssl/sha.h>

#include "sw/drivers/aes_ccm_core.h"
#include "sw/drivers/ecc_core.h"
#include "tests/fpga/host_link.h"
#include "tests/support/vectors.h"

namespace motevp::test {
namespace {

Bytes operator+(Bytes a, const Bytes& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// OpenSSL's arithmetic, on byte strings.
class CurveOracle : Pinned {
 public:
  explicit CurveOracle(bool binary)
      : size(binary ? 21 : 24),
        binary_(binary),
        group_(EC_GROUP_new_by_curve_name(binary ? NID_sect163r2 : NID_X9_62_prime192v1)) {
    BN_CTX_start(context_);
    modulus_ = BN_CTX_get(context_);
    EC_GROUP_get_curve(group_, modulus_, nullptr, nullptr, context_);
  }
  ~CurveOracle() {
    for (EC_POINT* point : points_) EC_POINT_free(point);
    EC_GROUP_free(group_);
    BN_CTX_end(context_);
    BN_CTX_free(context_);
  }

  Bytes modulus() const { return bytes(modulus_); }
  Bytes order_plus(int offset) {
    BIGNUM* sum = number(bytes(EC_GROUP_get0_order(group_)));
    offset < 0 ? BN_sub_word(sum, -offset) : BN_add_word(sum, offset);
    return bytes(sum);
  }

  Bytes field(uint32_t command, const Bytes& a, const Bytes& b) {
    BIGNUM* result = number({});
    if (command == ECC_CORE_FIELD_MULTIPLY) {
      (binary_ ? BN_GF2m_mod_mul : BN_mod_mul)(result, number(a), number(b), modulus_, context_);
    } else if (binary_) {
      BN_GF2m_add(result, number(a), number(b));
    } else {
      (command == ECC_CORE_FIELD_ADD ? BN_mod_add : BN_mod_sub)(result, number(a), number(b), modulus_, context_);
    }
    return bytes(result);
  }

  // a * generator + b * point; empty at infinity.
  Bytes combine(const Bytes& a, const Bytes& b, const Bytes& encoded) {
    EC_POINT* point = points_.emplace_back(EC_POINT_new(group_));
    EC_POINT* sum = points_.emplace_back(EC_POINT_new(group_));
    Bytes octets = Bytes{4} + encoded;
    EXPECT_TRUE(EC_POINT_oct2point(group_, point, octets.data(), octets.size(), context_) &&
                EC_POINT_mul(group_, sum, number(a), point, number(b), context_));
    octets.resize(
        EC_POINT_point2oct(group_, sum, POINT_CONVERSION_UNCOMPRESSED, octets.data(), octets.size(), context_));
    return {octets.begin() + 1, octets.end()};
  }

  Bytes diffie_hellman(const Bytes& key, const Bytes& point) {
    Bytes product = combine({}, {static_cast<uint8_t>(binary_ ? 2 : 1)}, combine({}, key, point));
    product.resize(size);
    return product;
  }

  // The implicit signature of MQV.
  Bytes signature(const Bytes& static_key, const Bytes& ephemeral_key, const Bytes& ephemeral_point) {
    const int half = (EC_GROUP_order_bits(group_) + 1) / 2;
    BIGNUM* value = number({ephemeral_point.data(), ephemeral_point.data() + size});
    BN_mask_bits(value, half);
    BN_set_bit(value, half);
    BN_mul(value, value, number(static_key), context_);
    BN_mod_add(value, value, number(ephemeral_key), EC_GROUP_get0_order(group_), context_);
    return bytes(value);
  }

  // The sum of the generator and the point of order two, (0, sqrt b).
  Bytes outside_group() {
    EC_POINT* point = points_.emplace_back(EC_POINT_new(group_));
    Bytes octets(1 + 2 * size);
    EXPECT_TRUE(
        EC_POINT_set_compressed_coordinates(group_, point, number({}), 0, context_) &&
        EC_POINT_add(group_, point, point, EC_GROUP_get0_generator(group_), context_) &&
        EC_POINT_point2oct(group_, point, POINT_CONVERSION_UNCOMPRESSED, octets.data(), octets.size(), context_));
    return {octets.begin() + 1, octets.end()};
  }

  const size_t size;

 private:
  BIGNUM* number(const Bytes& value) {
    return BN_bin2bn(value.data(), static_cast<int>(value.size()), BN_CTX_get(context_));
  }
  Bytes bytes(const BIGNUM* value) const {
    Bytes result(size);
    BN_bn2binpad(value, result.data(), static_cast<int>(size));
    return result;
  }

  bool binary_;
  EC_GROUP* group_;
  BN_CTX* context_ = BN_CTX_new();
  BIGNUM* modulus_;
  std::vector<EC_POINT*> points_;
};

// The ciphertext, then the tag. OpenSSL has no CCM without a tag, but the ciphertext does not depend on its length.
Bytes openssl_ccm(const uint8_t* key, const Bytes& nonce, const Bytes& aad, Bytes text, int tag_bytes) {
  const int size = static_cast<int>(text.size()), whole_tag = std::max(tag_bytes, 4);
  text.resize(size + whole_tag);
  EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
  int length = 0;
  EXPECT_TRUE(EVP_EncryptInit(context, EVP_aes_128_ccm(), nullptr, nullptr) &&
              EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, 13, nullptr) &&
              EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, whole_tag, nullptr) &&
              EVP_EncryptInit(context, nullptr, key, nonce.data()) &&
              EVP_EncryptUpdate(context, nullptr, &length, nullptr, size) &&
              (aad.empty() || EVP_EncryptUpdate(context, nullptr, &length, aad.data(), static_cast<int>(aad.size()))) &&
              EVP_EncryptUpdate(context, text.data(), &length, text.data(), size) &&
              EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, whole_tag, &text[size]));
  EVP_CIPHER_CTX_free(context);
  text.resize(size + tag_bytes);
  return text;
}

Bytes openssl_sha256(const Bytes& text) {
  Bytes digest(32);
  SHA256(text.data(), text.size(), digest.data());
  return digest;
}

class EccCore : public testing::TestWithParam<std::string> {
 protected:
  struct KeyPair {
    Bytes secret, point;
  };

  void SetUp() override {
    ASSERT_TRUE(ecc_core_engine(&engine, link));
    generator.assign(engine.curve->generator, engine.curve->generator + 2 * size);
  }

  Bytes small(uint8_t value) const { return Bytes(size - 1) + Bytes{value}; }
  Bytes random_scalar() {
    Bytes scalar = random_bytes(random, size);
    scalar[0] &= binary ? 3 : 0xff;
    return scalar;
  }
  KeyPair random_keys() {
    const Bytes secret = random_scalar();
    return {secret, oracle.combine(secret, {}, generator)};
  }
  // These are empty when refused.
  Bytes multiply(const Bytes& scalar, const Bytes& point) {
    Bytes product(2 * size);
    return engine.multiply(&engine, product.data(), scalar.data(), point.data()) ? product : Bytes{};
  }
  Bytes add(const Bytes& a, const Bytes& b) {
    Bytes sum(2 * size);
    return engine.add(&engine, sum.data(), a.data(), b.data()) ? sum : Bytes{};
  }
  Bytes agree(const Bytes& key, const Bytes& point) {
    Bytes secret(size);
    return ecdh_agree(&engine, secret.data(), key.data(), point.data()) ? secret : Bytes{};
  }
  // Past the driver's own checks.
  bool run_raw(uint32_t command, const Bytes& scalar, const Bytes& point) {
    ecc_core_write_number(&engine, ECC_CORE_SCALAR, scalar.data());
    ecc_core_write_number(&engine, ECC_CORE_PX, point.data());
    ecc_core_write_number(&engine, ECC_CORE_PY, &point[size]);
    return core_run(link, command);
  }

  const bool binary = GetParam() == "b163";
  CurveOracle oracle{binary};
  const size_t size = oracle.size;
  HostLink link{HostLink::twins("ecc-" + GetParam())};
  Random random{5};
  EcEngine engine{};
  Bytes generator;
};
INSTANTIATE_TEST_SUITE_P(On, EccCore, testing::Values("p192", "b163"), [](const auto& each) { return each.param; });

TEST_P(EccCore, FieldAgreesWithOpenSslInThePapersCycles) {
  std::vector<Bytes> values{small(0), small(1), small(2),
                            Bytes{static_cast<uint8_t>(binary ? 7 : 0x7f)} + Bytes(size - 1, 0xff)};
  if (!binary) {
    for (const Bytes& gap : {small(1), small(2), Bytes(15) + Bytes{1} + Bytes(8), Bytes(7) + Bytes{1} + Bytes(16)}) {
      values.push_back(oracle.field(ECC_CORE_FIELD_SUBTRACT, small(0), gap));
    }
  }
  while (values.size() < 20) values.push_back(random_scalar());
  for (const uint32_t command : {ECC_CORE_FIELD_ADD, ECC_CORE_FIELD_SUBTRACT, ECC_CORE_FIELD_MULTIPLY}) {
    for (const Bytes& a : values) {
      for (const Bytes& b : values) {
        Bytes result(size);
        ASSERT_TRUE(ecc_core_field(&engine, command, result.data(), a.data(), b.data()));
        ASSERT_EQ(to_hex(result), to_hex(oracle.field(command, a, b))) << to_hex(a) << ' ' << to_hex(b);
      }
    }
    EXPECT_EQ(link.last_cycles, command == ECC_CORE_FIELD_MULTIPLY ? (binary ? 163U : 25U + 16U) : (binary ? 1U : 4U));
  }
}

TEST_P(EccCore, GivesEveryPublishedMultipleAndSecret) {
  const std::vector<Vector> vectors = shared_vectors("ecc_" + GetParam() + ".rsp");
  if (vectors.empty()) GTEST_SKIP() << "the reference vectors are absent";
  unsigned checked = 0;
  for (const Vector& each : vectors) {
    if (each.has("K")) {
      EXPECT_EQ(to_hex(multiply(each.bytes("K"), generator)), each.text("X") + each.text("Y"));
    } else if (each.has("ZIUT")) {
      EXPECT_EQ(to_hex(agree(each.bytes("dIUT"), each.bytes("QCAVSx") + each.bytes("QCAVSy"))), each.text("ZIUT"));
    } else {
      continue;
    }
    ++checked;
  }
  EXPECT_GE(checked, 20U);
}

TEST_P(EccCore, BothMultiplicationsAgreeWithOpenSsl) {
  const Bytes point = random_keys().point;
  for (int method = 0; method < 2; ++method) {
    for (const Bytes& scalar : {small(1), oracle.order_plus(-1), oracle.order_plus(-2), random_scalar()}) {
      EXPECT_EQ(to_hex(multiply(scalar, point)), to_hex(oracle.combine({}, scalar, point))) << to_hex(scalar);
    }
    ecc_core_use_double_and_add(&engine);
  }
}

// With the order plus two, double-and-add ends by adding the operand to itself.
TEST_P(EccCore, PassesThroughInfinityAndEqualPoints) {
  for (const uint32_t command : {ECC_CORE_LADDER, ECC_CORE_DOUBLE_AND_ADD}) {
    ASSERT_TRUE(run_raw(command, oracle.order_plus(0), generator));
    EXPECT_FALSE(core_run(link, ECC_CORE_TO_AFFINE));
    ASSERT_TRUE(run_raw(command, oracle.order_plus(2), generator) && core_run(link, ECC_CORE_TO_AFFINE));
    Bytes y(size);
    ecc_core_read_number(&engine, ECC_CORE_Y, y.data());
    EXPECT_EQ(to_hex(y), to_hex(oracle.combine({2}, {}, generator)).substr(2 * size));
  }
  const Bytes point = random_keys().point;
  EXPECT_EQ(add(generator, point), oracle.combine({1}, {1}, point));
  EXPECT_EQ(add(point, point), oracle.combine({}, {2}, point));
  EXPECT_EQ(add(point, oracle.combine({}, oracle.order_plus(-1), point)), Bytes{});
}

TEST_P(EccCore, OnlyDoubleAndAddShowsTheKeyInItsTime) {
  const auto cycles = [&](uint32_t command, const Bytes& scalar) {
    EXPECT_TRUE(run_raw(command, scalar, generator));
    return link.last_cycles;
  };
  const Bytes dense = random_scalar();
  EXPECT_EQ(cycles(ECC_CORE_LADDER, small(1)), cycles(ECC_CORE_LADDER, dense));
  EXPECT_LT(cycles(ECC_CORE_DOUBLE_AND_ADD, small(1)), cycles(ECC_CORE_DOUBLE_AND_ADD, dense));
}

TEST_P(EccCore, RefusesAPointOffTheCurve) {
  const Bytes key = random_scalar();
  for (size_t bit = 0; bit < 16 * size; ++bit) {
    Bytes point = generator;
    point[bit / 8] ^= 1U << bit % 8;
    EXPECT_EQ(agree(key, point), Bytes{}) << bit;
  }
  Bytes point = generator;
  point.back() ^= 1;
  for (const uint32_t command :
       {ECC_CORE_CHECK, ECC_CORE_LOAD, ECC_CORE_ADD, ECC_CORE_LADDER, ECC_CORE_DOUBLE_AND_ADD}) {
    EXPECT_FALSE(run_raw(command, key, point));
    EXPECT_EQ(core_read(link, ECC_CORE_X), 0U);
  }
  if (binary) {
    EXPECT_TRUE(run_raw(ECC_CORE_CHECK, key, oracle.outside_group()));
    EXPECT_EQ(agree(key, oracle.outside_group()), Bytes{});
  } else {
    const Bytes root_of_b = from_hex("8497a9fa119ff34c9c24a156ed0d44a0c5f5d1f19fc9f0ed");
    EXPECT_TRUE(run_raw(ECC_CORE_CHECK, key, small(0) + root_of_b));
    EXPECT_FALSE(run_raw(ECC_CORE_CHECK, key, oracle.modulus() + root_of_b)) << "x is not reduced";
  }
  EXPECT_EQ(agree(small(0), generator), Bytes{});
  EXPECT_EQ(agree(oracle.order_plus(0), generator), Bytes{});
}

TEST_P(EccCore, KnowsItsCurveAfterAnyPowerUp) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    link.core = HostLink::twins("ecc-" + GetParam(), seed);
    ASSERT_TRUE(run_raw(ECC_CORE_LOAD, small(1), generator)) << seed;
    ASSERT_EQ(core_read(link, ECC_CORE_Z), 1U) << seed;
  }
}

TEST_P(EccCore, HashesAsOpenSslDoes) {
  EXPECT_FALSE(core_run(link, ECC_CORE_SHA_FIRST)) << "no block";
  Bytes digest(32);
  for (size_t length = 0; length < 200; ++length) {
    const Bytes text = random_bytes(random, length);
    ASSERT_TRUE(engine.sha256(&engine, digest.data(), text.data(), length));
    EXPECT_EQ(digest, openssl_sha256(text));
  }
}

TEST_P(EccCore, GivesThePublishedHashesAndDerivedKeys) {
  const std::vector<Vector> hashes = shared_vectors("sha256.rsp"), derivations = shared_vectors("x963_kdf_sha256.rsp");
  if (hashes.empty() || derivations.empty()) GTEST_SKIP() << "the reference vectors are absent";
  Bytes digest(32);
  for (const Vector& each : hashes) {
    ASSERT_TRUE(engine.sha256(&engine, digest.data(), each.bytes("MSG").data(), each.bytes("MSG").size()));
    EXPECT_EQ(to_hex(digest), each.text("MD"));
  }
  for (const Vector& each : derivations) {
    const Bytes secret = each.bytes("Z"), info = each.bytes("SHAREDINFO");
    Bytes keys(each.bytes("KEYDATA").size());
    ASSERT_TRUE(x963_derive(&engine, keys.data(), keys.size(), secret.data(), secret.size(), info.data(), info.size()));
    EXPECT_EQ(to_hex(keys), each.text("KEYDATA"));
  }
}

TEST_P(EccCore, SecuresAFrameAtEveryLevelOfIeee802154) {
  for (int level = 1; level <= 7; ++level) {
    const int tag_bytes = level % 4 == 0 ? 0 : 2 << level % 4;
    const Bytes key = random_bytes(random, 16), nonce = random_bytes(random, 13);
    const Bytes header = random_bytes(random, level < 4 ? 60 : 26), payload = random_bytes(random, level < 4 ? 0 : 34);
    Bytes text = payload, tag(tag_bytes);
    const aes_ccm_core_message message{nonce.data(), header.data(), header.size(), text.data(),
                                       text.size(),  tag.data(),    tag.size()};
    ASSERT_TRUE(aes_ccm_core_set_key(link, key.data()) && aes_ccm_core_encrypt(link, &message));
    EXPECT_EQ(text + tag, openssl_ccm(key.data(), nonce, header, payload, tag_bytes)) << level;
    ASSERT_TRUE(aes_ccm_core_decrypt(link, &message));
    EXPECT_EQ(text, payload);
  }
}

TEST_P(EccCore, GivesThePublishedCcmVectors) {
  std::vector<Vector> vectors = shared_vectors("aes_ccm.rsp", "RFC 3610");
  for (const Vector& each : shared_vectors("ieee802154_ccmstar.rsp")) vectors.push_back(each);
  if (vectors.empty()) GTEST_SKIP() << "the reference vectors are absent";
  for (const Vector& each : vectors) {
    const Bytes nonce = each.bytes("NONCE"), aad = each.bytes("AAD");
    Bytes text = each.bytes("PLAINTEXT"), tag(each.bytes("TAG").size());
    const aes_ccm_core_message message{nonce.data(), aad.data(), aad.size(), text.data(),
                                       text.size(),  tag.data(), tag.size()};
    ASSERT_TRUE(aes_ccm_core_set_key(link, each.bytes("KEY").data()) && aes_ccm_core_encrypt(link, &message));
    EXPECT_EQ(text + tag, each.bytes("CIPHERTEXT") + each.bytes("TAG"));
  }
}

TEST_P(EccCore, EciesAgreesWithOpenSslOnTheCoreAndInSoftware) {
  const KeyPair receiver = random_keys();
  const Bytes plain = random_bytes(random, 37), key_info = random_bytes(random, 16), mac_info = random_bytes(random, 4);
  for (const EcEngine& each : {engine, ec_software_engine(engine.curve)}) {
    Bytes point(2 * size), text = plain, tag(ECIES_TAG_BYTES);
    const EciesMessage message{point.data(),    text.data(),     text.size(),     tag.data(),
                               key_info.data(), key_info.size(), mac_info.data(), mac_info.size()};
    ASSERT_TRUE(ecies_encrypt(&each, &message, receiver.point.data(), random_bytes(random, 32).data()));
    const Bytes keys = openssl_sha256(oracle.diffie_hellman(receiver.secret, point) + Bytes{0, 0, 0, 1} + key_info);
    const Bytes sealed = openssl_ccm(keys.data(), Bytes(13), {}, plain, 0);
    EXPECT_EQ(text, sealed);
    EXPECT_EQ(tag, openssl_ccm(&keys[16], Bytes(13), sealed + mac_info, {}, ECIES_TAG_BYTES));

    for (Bytes* changed : {&tag, &point}) {
      changed->back() ^= 1;
      EXPECT_FALSE(ecies_decrypt(&each, &message, receiver.secret.data()));
      changed->back() ^= 1;
    }
    ASSERT_TRUE(ecies_decrypt(&each, &message, receiver.secret.data()));
    EXPECT_EQ(text, plain);
  }
}

// Each side's secret is the product of the two implicit signatures, times the generator.
TEST_P(EccCore, EcmqvAgreesWithOpenSslAndWithAPeerInSoftware) {
  const KeyPair own = random_keys(), own_once = random_keys(), peer = random_keys();
  KeyPair peer_once = random_keys();
  const Bytes expected = oracle.diffie_hellman(
      oracle.signature(own.secret, own_once.secret, own_once.point),
      oracle.combine(oracle.signature(peer.secret, peer_once.secret, peer_once.point), {}, generator));
  const EcmqvKeys ours{own.secret.data(), own_once.secret.data(), own_once.point.data(), peer.point.data(),
                       peer_once.point.data()};
  const EcmqvKeys theirs{peer.secret.data(), peer_once.secret.data(), peer_once.point.data(), own.point.data(),
                         own_once.point.data()};
  const EcEngine software = ec_software_engine(engine.curve);
  Bytes secret(size);
  EXPECT_TRUE(ecmqv_agree(&engine, secret.data(), &ours));
  EXPECT_EQ(secret, expected);
  EXPECT_TRUE(ecmqv_agree(&software, secret.data(), &theirs));
  EXPECT_EQ(secret, expected);
  peer_once.point.back() ^= 1;
  EXPECT_FALSE(ecmqv_agree(&engine, secret.data(), &ours));
  EXPECT_EQ(secret, Bytes(size));
}

// Any register at any moment, busy or not: the lockstep throws if the twins differ by one cycle or one bit.
TEST_P(EccCore, ModelFollowsRtlUnderRandomBusTraffic) {
  for (uint32_t offset = CORE_FIRST_OWN_REGISTER; offset < 0x500; offset += 4) core_write(link, offset, 0);
  unsigned met_busy = 0;
  for (int i = 0; i < 20'000; ++i) {
    BusRequest request{4 * random.below(0x150), random.chance(0.5), static_cast<uint32_t>(random.next()), 0xf};
    if (random.chance(0.3)) request.data = ~0U;
    if (random.chance(0.5))
      request.address = random.chance(0.5) ? 4 * random.below(3) : ECC_CORE_PX + 4 * random.below(48);
    if (request.address == CORE_COMMAND)
      request.data = random.chance(0.5) ? 0x20 + random.below(9) : random.below(3) << 4 | random.below(4);
    met_busy += link.core->access(request).busy_cycles != 0 ? 1 : 0;
    link.core->advance(random.below(60));
  }
  EXPECT_GT(met_busy, 1'000U);
  EXPECT_LT(met_busy, 19'000U);
}

}  // namespace
}  // namespace motevp::test
