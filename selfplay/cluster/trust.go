package cluster

import (
	"crypto/ed25519"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"net"
	"net/url"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/internal/progress"
)

// The embedded server's private key is derived from its token. So a TLS handshake
// proves to a client that the server has the token, before the client sends it.

const (
	// embeddedName is the subject of a certificate whose key comes from a token.
	embeddedName = "oneking embedded server"
	// stretchRounds slows the guessing of a token that a person chose. Anyone who
	// can reach the server gets its public key, and can try guesses against that.
	stretchRounds = 600_000
)

var errOtherToken = errors.New("its certificate was not made from our token")

func deriveKey(token, salt string) (ed25519.PrivateKey, error) {
	rounds := stretchRounds
	if isGenerated(token) {
		rounds = 1
	}
	seed, err := pbkdf2.Key(sha256.New, token, []byte(embeddedName+salt), rounds, ed25519.SeedSize)
	if err != nil {
		return nil, err
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

// serverTLS makes the embedded server's certificate. Its subject's serial number is the salt.
func serverTLS(token string) (*tls.Config, error) {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: embeddedName, SerialNumber: rand.Text()}}
	key, err := deriveKey(token, template.Subject.SerialNumber)
	if err != nil {
		return nil, err
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: key}}}, err
}

// clientTLS accepts only a server whose key comes from the token.
func clientTLS(token string) *tls.Config {
	return &tls.Config{
		MinVersion:         tls.VersionTLS13,
		InsecureSkipVerify: true, // the key is verified, in place of a name and an authority
		VerifyConnection: func(state tls.ConnectionState) error {
			cert := state.PeerCertificates[0]
			key, err := deriveKey(token, cert.Subject.SerialNumber)
			if err == nil && !key.Public().(ed25519.PublicKey).Equal(cert.PublicKey) {
				err = errOtherToken
			}
			return err
		},
	}
}

// connect logs in to a server in another process. Its first try is that of any NATS client,
// which an embedded server's certificate ends before a secret is sent.
func (a Access) connect(reporter progress.Reporter) (*connection, error) {
	options, err := a.clientOptions()
	if err != nil {
		return nil, err
	}
	conn, err := dial(a, options, reporter)
	switch {
	case isEmbedded(err) && a.CA == "":
		if a.Token == "" {
			a.Token = ownToken()
		}
		if a.Token == "" {
			return nil, a.explain(errOtherToken)
		}
		return dial(a, []nats.Option{nats.Token(a.Token), nats.Secure(clientTLS(a.Token))}, reporter)
	case refused(err) && a.Token == "" && a.CA != "" && isLoopback(a.URL):
		// This may be the user's own coordinator, with a certificate that the CA has vouched for.
		return dial(a, append(options, nats.Token(ownToken())), reporter)
	}
	return conn, err
}

// isEmbedded reports that a handshake failed on what claims to be an embedded server's certificate.
func isEmbedded(err error) bool {
	failure, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted && failure.UnverifiedCertificates[0].Subject.CommonName == embeddedName
}

func isLoopback(address string) bool {
	if !strings.Contains(address, "://") {
		address = "nats://" + address
	}
	u, err := url.Parse(address)
	return err == nil && !strings.Contains(address, ",") && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}
