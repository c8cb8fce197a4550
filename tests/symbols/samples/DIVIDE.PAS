unit Divide;
interface
function IsPrime(N: Integer): Boolean;
implementation
function IsPrime(N: Integer): Boolean;
var D: Integer;
begin
  IsPrime := True;
  for D := 2 to N - 1 do
    if N mod D = 0 then IsPrime := False
end;
end.
