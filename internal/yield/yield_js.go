package yield

import (
	"sync"
	"syscall/js"
	"time"
)

// turn is how long the worker's messages may wait.
const turn = 10 * time.Millisecond

var (
	turnBegan time.Time
	resumed   = make(chan struct{})
)

// port sends a message round the event loop. A timer would do, but browsers delay each by 4 ms.
var port = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		resumed <- struct{}{}
		return nil
	}))
	return channel.Get("port2")
})

// IfDue waits for the worker's messages to be handled, if the caller has had its turn.
func IfDue() {
	if time.Since(turnBegan) < turn {
		return
	}
	port().Call("postMessage", nil)
	<-resumed
	turnBegan = time.Now()
}
