// AES-128 encryption at one column a cycle, with its key schedule on the fly: 4 cycles to take the block, and 4 for
// each of ten rounds. Unlike aes_folded it keeps the state in flip-flops and forwards a round's last column straight to
// the S-boxes, so no cycle waits for a memory. Byte n of a piece is row n of its column.
module aes_cipher (
    input  logic        clk_i,
    input  logic        keying_i,   // steps 0 to 3 take the key
    input  logic        running_i,  // steps 0 to 3 take the block, and steps 40 to 43 give the result
    input  logic [ 5:0] step_i,
    input  logic [31:0] piece_i,
    output logic [31:0] piece_o
);
  logic [127:0] key_q, round_key_q, state_q, state;
  logic [95:0] next_q;
  logic [7:0] rcon_q;
  logic [31:0] substituted, key_substituted, key_word, rotated_key_word;
  logic [3:0] round;
  logic [1:0] column;

  assign {round, column} = step_i;
  assign key_word = round == 4'd0 ? key_q[{column, 5'd0}+:32] :
      round_key_q[31:0] ^ (column == 2'd0 ? key_substituted ^ {24'd0, rcon_q} : round_key_q[127:96]);
  assign rotated_key_word = {key_word[7:0], key_word[31:8]};
  assign piece_o = (round == 4'd0 ? piece_i : round == 4'd10 ? substituted : aes_pkg::mix_column(substituted)) ^ key_word;
  assign state = column == 2'd3 ? {piece_o, next_q} : state_q;

  for (genvar row = 0; row < 4; row++) begin : g_row
    localparam logic [1:0] Row = row;
    logic [1:0] source;  // ShiftRows, for the next cycle's column

    assign source = column + 2'd1 + Row;
    aes_sbox u_state (
        .clk_i, .enable_i(running_i), .in_i(state[{source, Row, 3'd0}+:8]), .out_o(substituted[8*row+:8])
    );
    aes_sbox u_key (
        .clk_i, .enable_i(running_i && column == 2'd3), .in_i(rotated_key_word[8*row+:8]),
        .out_o(key_substituted[8*row+:8])
    );
  end

  always_ff @(posedge clk_i) begin
    if (keying_i) key_q <= {piece_i, key_q[127:32]};
    if (running_i) begin
      round_key_q <= {key_word, round_key_q[127:32]};
      next_q <= {piece_o, next_q[95:32]};
      state_q <= state;
      if (column == 2'd3) rcon_q <= round == 4'd0 ? 8'h01 : aes_pkg::twice(rcon_q);
    end
  end
endmodule
