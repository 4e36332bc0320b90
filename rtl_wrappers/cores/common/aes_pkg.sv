// The arithmetic that both AES datapaths share.
package aes_pkg;
  function automatic logic [7:0] twice(input logic [7:0] value);
    twice = {value[6:0], 1'b0} ^ (value[7] ? 8'h1b : 8'h00);
  endfunction

  function automatic logic [31:0] mix_column(input logic [31:0] column);
    logic [31:0] pairs;
    pairs = column ^ {column[7:0], column[31:8]};
    mix_column = {twice(pairs[31:24]), twice(pairs[23:16]), twice(pairs[15:8]), twice(pairs[7:0])} ^
        {column[7:0], column[31:8]} ^ {pairs[15:0], pairs[31:16]};
  endfunction
endpackage
