{ Right, for many cases. }
var
  jumps, presses: array[1..200] of longint;
  floors, start, goal, i: longint;

function smaller(a, b: longint): boolean;
begin
  smaller := (b < 0) or (a < b)
end;

procedure arrive(at, count: longint);
begin
  if (at >= 1) and (at <= floors) and smaller(count, presses[at]) then
  begin
    presses[at] := count;
    arrive(at + jumps[at], count + 1);
    arrive(at - jumps[at], count + 1)
  end
end;

begin
  read(floors);
  while floors > 0 do
  begin
    read(start, goal);
    for i := 1 to floors do begin read(jumps[i]); presses[i] := -1 end;
    arrive(start, 0);
    writeln(presses[goal]);
    read(floors)
  end
end.
