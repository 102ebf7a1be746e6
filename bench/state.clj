;; The peer of `./dev bench state`. It reads the name of a case from each line of its input, runs that
;; once, and prints the nanoseconds for one operation. The first time, it warms the case up.
(set! *warn-on-reflection* true)
(set! *unchecked-math* true)

(defn timed [operations work]
  (let [start (System/nanoTime)]
    (work)
    (/ (double (- (System/nanoTime) start)) (double operations))))

(defn sends [^long agent-count]
  (let [total 1000000
        agents (object-array (repeatedly agent-count #(agent 0)))
        time (timed total (fn []
                            (dotimes [i total] (send (aget agents (rem i agent-count)) inc))
                            (apply await agents)))]
    (assert (= total (reduce + (map deref agents))))
    time))

(defn transfer-at-random [^objects accounts ^long seed ^long count]
  (loop [i 0 state seed]
    (when (< i count)
      (let [state (+ (* state 6364136223846793005) 1442695040888963407)
            from (aget accounts (bit-and (unsigned-bit-shift-right state 40) 1023))
            to (aget accounts (bit-and (unsigned-bit-shift-right state 52) 1023))]
        (dosync (alter from dec) (alter to inc))
        (recur (inc i) state)))))

(defn transfers []
  (let [each 500000
        accounts (object-array (repeatedly 1024 #(ref 0)))
        time (timed (* 2 each) (fn []
                                 (let [other (future (transfer-at-random accounts 1 each))]
                                   (transfer-at-random accounts 2 each)
                                   @other)))]
    (assert (zero? (reduce + (map deref accounts))))
    time))

(defn sum-of-reads ^long [^clojure.lang.IDeref source ^long count]
  (loop [i 0 sum 0]
    (if (< i count) (recur (inc i) (+ sum (long (.deref source)))) sum)))

(defn reads []
  (let [total (* 20 1024 1024)
        value (atom 0)
        stop (java.util.concurrent.atomic.AtomicBoolean.)
        writer (future (while (not (.get stop)) (swap! value inc)))]
    (while (zero? @value))
    (let [time (timed total #(assert (pos? (sum-of-reads value total))))]
      (.set stop true)
      @writer
      time)))

(def cases {"send_one" #(sends 1) "send_many" #(sends 10000) "transact" transfers "read" reads})

(loop [warm #{}]
  (when-let [name (read-line)]
    (when-not (warm name) (dotimes [_ 4] ((cases name))))
    (println ((cases name)))
    (recur (conj warm name))))
(shutdown-agents)
