; The end of a routine.
Done:   clc
        ret
