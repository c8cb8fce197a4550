{ Counts primes, with the test in a unit. }
program Primes;
uses Divide;
var
  Count, N: Integer;

procedure Note;
begin
  Inc(Count)
end;

begin
  for N := 2 to 20 do
    if IsPrime(N) then Note;
  Halt(Count)
end.
