package configs

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/tuning"
)

// modelFlags are the keys that only one model reads. Presets and saved settings give those
// of both models, so only their flags ask for a model.
var modelFlags = map[string][]string{
	tuning.Linear:  {tuneIterations.name, tuneRegularisation.name, tuneMaxPositions.name},
	tuning.Network: {tuneEpochs.name, tuneBatchSize.name, tuneLearningRate.name, tuneWeightDecay.name, tuneBuffer.name, tuneAttackInputs.name},
}

// A modelRequest is a setting that asks for a model.
type modelRequest struct {
	text   string // for messages; empty if nothing asks
	source source
}

func (s *Settings) modelRequest(key string) modelRequest {
	v := s.value(key)
	if v.source == fromFlag {
		return modelRequest{fmt.Sprintf("--%s %s", registry[key].Flag(), s.Text(key)), v.source}
	}
	return modelRequest{fmt.Sprintf("%s: %s (from %s)", key, s.Text(key), v.origin), v.source}
}

// fitSettings returns the settings of a fit, with the model that the weights and the flags
// ask for: the linear one if none does. It refuses a contradiction.
//
// Start is the weights that the fit must continue, or nil. If bothModels is set, later fits
// train a network whatever this one does, so a network's settings ask for nothing.
func (s *Settings) fitSettings(start *eval.Weights, bothModels bool) (tuning.Settings, error) {
	fit, requests := s.TuneSettings(), map[string]modelRequest{}
	ask := func(model, key string) {
		if r := s.modelRequest(key); r.source >= requests[model].source {
			requests[model] = r
		}
	}
	for model, keys := range modelFlags {
		for _, key := range keys {
			if v := s.value(key); v.source == fromFlag && !v.implied && (!bothModels || model == tuning.Linear) {
				ask(model, key)
			}
		}
	}
	if tuneWidth.chosen(s) && !bothModels {
		ask(tuning.Network, tuneWidth.name)
	}
	fromNetwork := start != nil && start.Model() == tuning.Network
	if fromNetwork {
		ask(tuning.Network, weightsKey.name)
		if tuneWidth.chosen(s) && fit.Width < start.Width() {
			return fit, input.Errorf("%s cannot start from %s, which has %d units: give a width of %[3]d or more, or --weights material to start from random weights",
				s.modelRequest(tuneWidth.name).text, start.Name(), start.Width())
		}
	}
	// Releases saved "model: linear" in every settings file, whatever was then fitted. So a
	// network to start from overrides a file's model, as does a source of higher precedence.
	model := s.value(tuneModel.name)
	saved := model.source <= fromFile || model.implied
	overridden := saved && fromNetwork || !model.implied && requests[tuning.Network].source > model.source
	if fit.Model == tuning.Network || fit.Model == tuning.Linear && !overridden {
		ask(fit.Model, tuneModel.name)
	}

	linear, network := requests[tuning.Linear].text, requests[tuning.Network].text
	if linear != "" && network != "" {
		return fit, input.Errorf("%s asks for a linear model, but %s for a network: change one of them", linear, network)
	}
	if fit.Model = tuning.Linear; network != "" {
		fit.Model = tuning.Network
	}
	return fit, nil
}

// tuneStart returns the settings of `tune`, and the weights that it starts from. The name
// best stands for the best weights of whichever model the other settings ask for.
func (s *Settings) tuneStart() (tuning.Settings, *eval.Weights, error) {
	start, err := eval.Load(s.Weights())
	if err != nil {
		return tuning.Settings{}, nil, err
	}
	fit, err := s.fitSettings(start, false)
	if !strings.EqualFold(s.Weights(), "best") || err == nil && weightsKey.source(s) > max(fromPreset, tuneModel.source(s)) {
		return fit, start, err
	}
	if fit, err = s.fitSettings(nil, false); err == nil && fit.Model == tuning.Linear {
		start, err = eval.Load(tuning.Linear)
	}
	return fit, start, err
}
